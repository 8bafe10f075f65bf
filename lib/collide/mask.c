/* SPDX-License-Identifier: MIT */
#include "collide/mask.h"

static void destroy_mask(void *asset)
{
	(void)asset;
}

static void set_solid(struct se_mask *mask, int x, int y)
{
	uint64_t *row = mask->words + (size_t)y * mask->row_words;
	uint64_t *mirrored = row + (size_t)mask->height * mask->row_words;
	int mirrored_x = mask->width - 1 - x;

	row[x / 64] |= UINT64_C(1) << x % 64;
	mirrored[mirrored_x / 64] |= UINT64_C(1) << mirrored_x % 64;
}

const struct se_mask *se_mask_create(struct se_texture *texture)
{
	se_engine *se = texture->asset.se;
	se_rect part = texture->part;
	bool transposed = texture->transposed;
	int width = transposed ? part.height : part.width;
	int height = transposed ? part.width : part.height;
	size_t words = (size_t)2 * height * howmany(width, 64) + 1;
	struct se_mask *mask;

	if (texture->picture->canvas.buffer.handle) {
		se_fail(se, "a canvas cannot collide, as its pixels are on the card");
		return NULL;
	}
	mask = se_asset_create(se, sizeof(*mask) + words * sizeof(uint64_t), destroy_mask);
	if (!mask)
		return NULL;
	mask->width = width;
	mask->height = height;
	mask->row_words = howmany(width, 64);
	for (int y = 0; y < part.height; y++)
		for (int x = 0; x < part.width; x++)
			if (se_picture_pixel(texture->picture, part.x + x, part.y + y) >> 24)
				set_solid(mask, transposed ? y : x, transposed ? x : y);
	texture->mask = mask;
	return mask;
}
