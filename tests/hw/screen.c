// SPDX-License-Identifier: MIT
#include "screen.h"

#include <zlib.h>

void screen_registers(const struct screen *screen, uint32_t values[SCREEN_REGISTERS])
{
	values[0] = SE_HW_PUT(DISPLAY_CONTROL_ENABLE, !screen->off) |
		    SE_HW_PUT(DISPLAY_CONTROL_CURSOR, screen->cursor);
	values[1] = screen->base;
	values[2] = screen->pitch;
	values[3] = SE_HW_PUT(DISPLAY_SIZE_WIDTH, screen->width) |
		    SE_HW_PUT(DISPLAY_SIZE_HEIGHT, screen->height);
	values[4] = SE_HW_PUT(DISPLAY_OUTPUT_TIMING, screen->timing) |
		    SE_HW_PUT(DISPLAY_OUTPUT_REPEATS, screen->repeats);
	values[5] = screen->cursor_base;
	values[6] = SE_HW_PUT(CURSOR_POSITION_X, screen->cursor_x) |
		    SE_HW_PUT(CURSOR_POSITION_Y, screen->cursor_y);
}

uint32_t screen_pixel(const struct screen *screen, const uint8_t *vram, uint32_t x, uint32_t y)
{
	const uint32_t *row = (const uint32_t *)(vram + screen->base + y * screen->pitch);
	const uint32_t *cursor = (const uint32_t *)(vram + screen->cursor_base);
	uint32_t u = x - screen->cursor_x, v = y - screen->cursor_y, over = 0;

	if (screen->cursor && u < SE_HW_CURSOR_SIZE && v < SE_HW_CURSOR_SIZE)
		over = cursor[v * SE_HW_CURSOR_SIZE + u];
	return (over ? reference_blend(SE_HW_BLEND_OVER, over, row[x]) : row[x]) & 0xffffff;
}

uint32_t screen_crc(const struct screen *screen, const uint8_t *vram)
{
	uint32_t crc = 0;

	for (uint32_t y = 0; y < screen->height; y++) {
		for (uint32_t x = 0; x < screen->width; x++) {
			uint32_t pixel = screen_pixel(screen, vram, x, y);

			crc = crc32(crc, (const uint8_t *)&pixel, 3);
		}
	}
	return crc;
}
