/* SPDX-License-Identifier: MIT */
/*
 * A picture is pixels on the CPU: a decoded file, or what a game handed over. It takes no VRAM
 * until images are cut from it. A canvas is a picture whose pixels are in VRAM alone.
 */
#ifndef SE_PICTURE_H
#define SE_PICTURE_H

#include "core/engine.h"

/* Tells files apart, and a file from its older self. Compared as bytes. */
struct se_file_identity {
	uint64_t device, inode, size, seconds, nanoseconds, colour_key;
};

struct se_picture {
	struct se_asset asset;
	int width, height;
	char *path; /* NULL unless it came from a file */
	struct se_file_identity file;

	/* With a palette, the pixels are indices. Otherwise they are colours, not premultiplied. */
	int palette_size;
	se_colour palette[256];
	uint8_t *indices;
	se_colour *colours;

	/* If merged.count is not 0, index i is stored as the I8 pixel stored_as[i]. */
	struct se_merged_colours merged;
	uint8_t stored_as[256];
	bool updated; /* the merged colours are of older pixels */

	struct se_surface canvas;
	void *textures; /* a tsearch() tree of struct se_texture */
};

/*
 * These return a reference, for se_asset_release(). A colour key is an SE_RGB() that becomes
 * transparent, or 0 for none.
 */
struct se_picture *se_picture_load(se_engine *se, const char *path, se_colour colour_key);
struct se_picture *se_picture_read(se_engine *se, FILE *file, se_colour colour_key);
struct se_picture *se_picture_create(se_engine *se, se_pixels pixels);
struct se_picture *se_picture_create_canvas(se_engine *se, int width, int height);

bool se_picture_update(struct se_picture *picture, se_pixels pixels);

/* Records an error if the picture cannot take a palette. */
bool se_picture_require_indices(const struct se_picture *picture);

/* Its path, or something else to call it in a message. */
const char *se_picture_name(const struct se_picture *picture);

/* A canvas's pixels are not on the CPU, and an updated picture's may change every frame. */
static inline bool se_picture_is_settled(const struct se_picture *picture)
{
	return !picture->canvas.buffer.handle && !picture->updated;
}

static inline se_colour se_picture_pixel(const struct se_picture *picture, int x, int y)
{
	size_t at = (size_t)y * picture->width + x;

	return picture->palette_size ? picture->palette[picture->indices[at]]
				     : picture->colours[at];
}

/* Reads only the size, from a PNG, JPEG, BMP or GIF file. An error calls it by this name. */
bool se_picture_measure(se_engine *se, const char *name, FILE *file, int *width, int *height);

/* These fill in the size and either the colours or the indices and palette. */
bool se_picture_decode(struct se_picture *picture, FILE *file);
bool se_png_decode(struct se_picture *picture, FILE *file);

/* Records an error, which names what, if a picture cannot have this size. */
bool se_picture_size_ok(se_engine *se, const char *what, int64_t width, int64_t height);

/* A file may also be a strip of tiles or frames that is too long to be one image. */
bool se_picture_file_size_ok(se_engine *se, const char *name, uint32_t width, uint32_t height);

#endif
