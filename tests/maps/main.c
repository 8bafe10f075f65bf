/* SPDX-License-Identifier: MIT */
/* maps_test GROUP... runs on whichever backend SE_BACKEND names. */
#include "samples.h"

#include <stdarg.h>

extern const struct group contents_group, drawing_group, errors_group, aseprite_group;

se_map *load_text(const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	assert_true(vasprintf(&text, format, arguments) >= 0);
	va_end(arguments);
	write_text("level", text);
	free(text);
	return se_map_load(se, "level");
}

void paint_tiles(se_rect part, int x, int y, unsigned int flip)
{
	se_image *image = se_image_load(se, FILES "tiles.png");
	se_colour pixels[16][32];

	assert_true(se_image_read(image, pixels[0]));
	se_image_free(image);
	for (int v = 0; v < part.height; v++)
		for (int u = 0; u < part.width; u++)
			paint(x + (flip & SE_FLIP_X ? part.width - 1 - u : u), y + v,
			      pixels[part.y + v][part.x + u]);
}

int main(int count, char **arguments)
{
	static const struct group *const groups[] = { &contents_group, &drawing_group,
						      &errors_group, &aseprite_group };

	return count > 1 ? run_groups(groups, COUNT_OF(groups), arguments + 1) : 2;
}
