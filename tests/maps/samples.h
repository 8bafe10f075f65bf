/* SPDX-License-Identifier: MIT */
/* Maps for the tests: those in the folder FILES, and ones written on the spot. */
#ifndef TESTS_MAPS_SAMPLES_H
#define TESTS_MAPS_SAMPLES_H

#include "../lib/fixture.h"

/* Eight tiles of 8x8. */
#define TILESET                                                            \
	"<tileset firstgid='1' name='tiles' tilewidth='8' tileheight='8'>" \
	"<image source='" FILES "tiles.png'/></tileset>"

#define MAP(attributes, body)                                                                      \
	"<map width='2' height='1' tilewidth='8' tileheight='8' " attributes ">" TILESET "\n" body \
	"</map>"

/* Writes the file "level" and loads it. */
se_map *load_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Paints part of tiles.png. */
void paint_tiles(se_rect part, int x, int y, unsigned int flip);

#endif
