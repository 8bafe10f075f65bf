/* SPDX-License-Identifier: MIT */
/* Writes a PNG a few rows at a time, so that it can be larger than memory. Exits on failure. */
#ifndef PNG_WRITER_H
#define PNG_WRITER_H

#include <png.h>
#include <spriteengine.h>
#include <stdio.h>

struct png_writer {
	const char *path;
	char *target, *draft; /* NULL if the path is a device or pipe, which is written directly */
	FILE *file;
	png_structp png;
	png_infop info;
};

/* A file that is already there is replaced only once the new one is whole. */
void png_writer_open(struct png_writer *writer, const char *path, int width, int height,
		     bool opaque);
void png_writer_add_row(struct png_writer *writer, const se_colour *row);
void png_writer_close(struct png_writer *writer, bool keep);

#endif
