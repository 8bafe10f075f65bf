/* SPDX-License-Identifier: MIT */
/* An image that the game computes, and updates every frame. */
#include <spriteengine.h>

enum {
	WIDTH = 160,
	HEIGHT = 90
};

int main(void)
{
	se_engine *se = se_open((se_config){ .title = "pixels", .width = WIDTH, .height = HEIGHT });
	static se_colour colours[WIDTH * HEIGHT];
	se_pixels pixels = { .width = WIDTH, .height = HEIGHT, .colours = colours };
	se_image *image = se_image_create(se, pixels);

	while (se_frame(se)) {
		for (int y = 0; y < HEIGHT; y++) {
			for (int x = 0; x < WIDTH; x++) {
				int level = ((x ^ y) * 4 + (int)se_clock(se) * 2) & 255;

				colours[y * WIDTH + x] = SE_RGB(level, level * y / HEIGHT, 255 - x);
			}
		}
		se_image_update(image, pixels);
		se_draw(se, (se_sprite){ .image = image });
	}
	return se_close(se);
}
