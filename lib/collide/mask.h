/* SPDX-License-Identifier: MIT */
/* Which of a texture's pixels are solid, a bit each. Made when first needed. */
#ifndef SE_MASK_H
#define SE_MASK_H

#include "pixels/texture.h"

/* The texture's rows, then the same mirrored. Bit 0 of a word is its leftmost pixel. */
struct se_mask {
	struct se_asset asset;
	int width, height, row_words;
	uint64_t words[]; /* and one to spare, so that any row can be read a word past its end */
};

/* Records an error and returns NULL for a canvas. The texture owns the result. */
const struct se_mask *se_mask_create(struct se_texture *texture);

static inline const struct se_mask *se_mask_of(struct se_texture *texture)
{
	return texture->mask ? texture->mask : se_mask_create(texture);
}

/* Row y of the mask once it is flipped. */
static inline const uint64_t *se_mask_row(const struct se_mask *mask, unsigned int flip, int y)
{
	int row = flip & SE_FLIP_Y ? mask->height - 1 - y : y;

	return mask->words +
	       (size_t)(row + (flip & SE_FLIP_X ? mask->height : 0)) * mask->row_words;
}

/* 64 pixels from x on. Those past the mask's width are arbitrary. */
static inline uint64_t se_mask_bits(const uint64_t *row, unsigned int x)
{
	return row[x / 64] >> x % 64 | row[x / 64 + 1] << 1 << (63 - x % 64);
}

#endif
