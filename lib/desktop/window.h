/* SPDX-License-Identifier: MIT */
/* An SDL window that shows the screen at a whole-number scale, and the input that comes with it. */
#ifndef SE_WINDOW_H
#define SE_WINDOW_H

#include "backend.h"

#include <SDL.h>

struct se_window {
	Uint32 subsystems; /* those that this window started */
	SDL_Window *window;
	SDL_Renderer *renderer;
	SDL_Texture *texture;
	int width, height;
	SDL_GameController *pads[SE_MAX_PADS];
};

/* Start from all zero, and close it even if this fails. */
bool se_window_open(struct se_window *window, const se_config *config, char *reason);
void se_window_close(struct se_window *window);

bool se_window_show(struct se_window *window, const struct se_surface *screen, char *reason);
void se_window_poll(struct se_window *window, const struct se_listener *listener);

#endif
