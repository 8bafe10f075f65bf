/* SPDX-License-Identifier: MIT */
/* A setting of the display's registers, and the picture that it should give. */
#ifndef SCREEN_H
#define SCREEN_H

#include "scene.h"

struct screen {
	uint32_t width, height, base, pitch;
	enum se_hw_timing timing;
	uint32_t repeats;
	bool off, cursor;
	uint32_t cursor_base;
	int32_t cursor_x, cursor_y;
};

#define SCREEN_REGISTERS 7

/* Values for the shadow registers, which follow each other from DISPLAY_CONTROL. */
void screen_registers(const struct screen *screen, uint32_t values[SCREEN_REGISTERS]);

/* Red, green and blue of a pixel of the mode. */
uint32_t screen_pixel(const struct screen *screen, const uint8_t *vram, uint32_t x, uint32_t y);
uint32_t screen_crc(const struct screen *screen, const uint8_t *vram);

#endif
