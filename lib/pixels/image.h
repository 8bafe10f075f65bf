/* SPDX-License-Identifier: MIT */
/* An image is a texture, its place in a frame that may be larger, and a pivot. */
#ifndef SE_IMAGE_H
#define SE_IMAGE_H

#include "pixels/texture.h"

#define SE_PIVOT_KINDS 4

/* One axis of an image. */
struct se_image_axis {
	int16_t corner[SE_PIVOT_KINDS][2]; /* from the pivot to the first pixel; then if flipped */
	uint16_t size; /* of the texture */
	uint16_t frame; /* size before trimming */
	uint16_t trim; /* what was trimmed ahead of the texture */
	float pivot; /* the image's own */
	int32_t fine_pivot[SE_PIVOT_KINDS][2]; /* se_image_pivot() in 16.16 */
};

struct se_image {
	struct se_asset asset;
	struct se_texture *texture;
	se_engine *ordinary_in; /* its engine, unless it is a canvas or too large for one record */
	bool has_pivot;
	struct se_image_axis x, y;
};

/* Returns an image of part of a picture, or records an error if it lies outside. */
se_image *se_image_cut(struct se_picture *picture, se_rect part);

/* The same for a trimmed frame: its size was frame's width and height, and part lay at its x, y. */
se_image *se_image_cut_trimmed(struct se_picture *picture, se_rect part, se_rect frame);

/* Another image of the same pixels, with a pivot of its own. */
se_image *se_image_copy(const se_image *image);

/* Where a kind of pivot lies in the frame, once that is flipped. */
se_point se_image_pivot(const se_image *image, se_pivot kind, unsigned int flip);

/* Where the texture starts in the frame, once that is flipped. */
static inline int se_axis_start(const struct se_image_axis *axis, bool flipped)
{
	return flipped ? axis->frame - axis->trim - axis->size : axis->trim;
}

/* Calls add with an image for each cell of a grid, row by row, until it returns false. */
bool se_grid_cut(se_engine *se, const char *path, se_grid grid,
		 bool (*add)(void *context, const se_image *image), void *context);

/* A frame that was all trimmed away. */
se_image *se_image_blank(se_engine *se, int width, int height);

#endif
