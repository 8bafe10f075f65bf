/* SPDX-License-Identifier: MIT */
/* A benchmark scene as a game would draw it, through the public library. */
#ifndef BENCH_GAME_H
#define BENCH_GAME_H

#include "bench_scenes.h"
#include "dice.h"

#include <spriteengine.h>

struct mover {
	const se_image *image;
	int x, y, dx, dy;
};

struct game {
	se_engine *se;
	const struct bench_scene *scene;
	struct dice dice;
	se_colour palette[256];
	se_layer *layers[4];
	struct mover *movers;
	se_image *light, *light_map;
};

/* On the backend that SE_BACKEND names. Both end the program on an error. */
void game_open(struct game *game, const struct bench_scene *scene);
void game_close(struct game *game);

/* A square of noise, cut to a disc that covers 60% of it unless opaque. */
se_image *game_image(struct game *game, int size, bool opaque);

void game_move(struct game *game);
void game_draw(struct game *game);

#endif
