/* SPDX-License-Identifier: MIT */
#include "png_writer.h"

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void give_up(const struct png_writer *writer, const char *cause)
{
	if (writer->draft)
		unlink(writer->draft);
	errx(EXIT_FAILURE, "%s: %s", writer->path, cause);
}

static void on_error(png_structp png, png_const_charp message)
{
	const struct png_writer *writer = png_get_error_ptr(png);

	give_up(writer, ferror(writer->file) ? strerror(errno) : message);
}

static FILE *open_output(struct png_writer *writer)
{
	struct stat status;
	bool exists = !stat(writer->path, &status);

	if (exists && !S_ISREG(status.st_mode))
		return fopen(writer->path, "wb");
	writer->target = exists ? realpath(writer->path, NULL) : strdup(writer->path);
	if (!writer->target || asprintf(&writer->draft, "%s.%d.part", writer->target, getpid()) < 0)
		return NULL;
	return fopen(writer->draft, "wbx");
}

void png_writer_open(struct png_writer *writer, const char *path, int width, int height,
		     bool opaque)
{
	*writer = (struct png_writer){ .path = path };
	writer->file = open_output(writer);
	if (!writer->file)
		err(EXIT_FAILURE, "%s", path);
	writer->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, writer, on_error, NULL);
	writer->info = png_create_info_struct(writer->png);
	if (!writer->info)
		give_up(writer, "out of memory");
	png_init_io(writer->png, writer->file);

	/* Tiles repeat exactly, so filters cost time and gain nothing. */
	png_set_filter(writer->png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
	png_set_compression_level(writer->png, 3);
	png_set_IHDR(writer->png, writer->info, width, height, 8,
		     opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
		     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
	png_write_info(writer->png, writer->info);
	png_set_bgr(writer->png);
	if (opaque)
		png_set_filler(writer->png, 0, PNG_FILLER_AFTER);
}

void png_writer_add_row(struct png_writer *writer, const se_colour *row)
{
	png_write_row(writer->png, (png_const_bytep)row);
}

void png_writer_close(struct png_writer *writer, bool keep)
{
	if (keep)
		png_write_end(writer->png, NULL);
	png_destroy_write_struct(&writer->png, &writer->info);
	if (fclose(writer->file) || (writer->draft && (keep ? rename(writer->draft, writer->target)
							    : unlink(writer->draft))))
		give_up(writer, strerror(errno));
	free(writer->target);
	free(writer->draft);
}
