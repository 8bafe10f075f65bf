/* SPDX-License-Identifier: MIT */
/* Where a texture is transparent and where opaque, so that the card is spared what cannot show. */
#include "draw/cost.h"
#include "pixels/texture.h"

#include <math.h>
#include <stdlib.h>

/* One row of a texture, in its picture. */
struct row {
	const uint8_t *indices; /* or NULL */
	const se_colour *colours; /* the palette, if there are indices */
	size_t step;
};

/* Where a row has ink. The right end is just outside. */
struct ends {
	uint16_t left, right;
};

static struct row row_of(const struct se_texture *texture, size_t y)
{
	const struct se_picture *picture = texture->picture;
	size_t stride = picture->width, step = texture->transposed ? stride : 1;
	size_t first =
		texture->part.y * stride + texture->part.x + y * (texture->transposed ? 1 : stride);

	if (picture->palette_size)
		return (struct row){ picture->indices + first, picture->palette, step };
	return (struct row){ NULL, picture->colours + first, step };
}

static uint32_t alpha_at(struct row row, size_t x)
{
	return row.colours[row.indices ? row.indices[x * row.step] : x * row.step] >> 24;
}

static struct ends find_ends(struct row row, size_t width)
{
	size_t left = 0, right = width;

	while (left < right && !alpha_at(row, left))
		left++;
	while (left < right && !alpha_at(row, right - 1))
		right--;
	return (struct ends){ left, right };
}

static struct se_cutout cut_out(const struct se_texture *texture, int width, int height,
				struct se_bounds part)
{
	struct se_cutout cutout = {
		.source = texture->source,
		.width = part.right - part.left,
		.height = part.bottom - part.top,
		.left = { part.left, width - part.right },
		.top = { part.top, height - part.bottom },
		.radius = INT32_MAX,
	};

	se_source_move(&cutout.source, part.left, part.top);
	cutout.cost = se_plain_sprite_cost(cutout.width, cutout.height, cutout.source);
	return cutout;
}

/* Of a pixel's far edge from the middle of a run, doubled. */
static int64_t reach(int pixel, int first, int end)
{
	return labs(2L * pixel + 1 - first - end) + 1;
}

static void trim(struct se_texture *texture)
{
	int width = texture->whole.width, height = texture->whole.height;
	struct ends ends[DRM_SPRITEENGINE_MAX_SPRITE];
	struct se_bounds ink = { width, height, 0, 0 };
	int64_t furthest = 0;

	for (int y = 0; y < height; y++) {
		ends[y] = find_ends(row_of(texture, y), width);
		if (ends[y].left < ends[y].right)
			ink = (struct se_bounds){ MIN(ink.left, ends[y].left), MIN(ink.top, y),
						  MAX(ink.right, ends[y].right), y + 1 };
	}
	for (int y = 0; y < height; y++) {
		int64_t down = reach(y, ink.top, ink.bottom);
		int64_t across = MAX(reach(ends[y].left, ink.left, ink.right),
				     reach(ends[y].right - 1, ink.left, ink.right));

		if (ends[y].left < ends[y].right)
			furthest = MAX(furthest, across * across + down * down);
	}
	if (se_bounds_empty(ink))
		ink = (struct se_bounds){ 0, 0, 1, 1 };
	texture->ink = cut_out(texture, width, height, ink);
	texture->ink.radius = (int32_t)ceil(sqrt((double)furthest) / 2 * 65536);
}

void se_texture_find_ink(struct se_texture *texture)
{
	int width = texture->transposed ? texture->part.height : texture->part.width;
	int height = texture->transposed ? texture->part.width : texture->part.height;

	texture->whole = cut_out(texture, width, height, (struct se_bounds){ 0, 0, width, height });
	texture->ink = texture->whole;
	texture->opacity =
		se_picture_is_settled(texture->picture) ? SE_OPACITY_UNKNOWN : SE_OPACITY_PARTIAL;
	if (se_picture_is_settled(texture->picture) &&
	    MAX(width, height) <= DRM_SPRITEENGINE_MAX_SPRITE)
		trim(texture);
}

static bool has_only_opaque_pixels(const struct se_texture *texture)
{
	for (int y = 0; y < texture->whole.height; y++) {
		struct row row = row_of(texture, y);

		for (int x = 0; x < texture->whole.width; x++)
			if (alpha_at(row, x) != 255)
				return false;
	}
	return true;
}

bool se_texture_is_opaque(struct se_texture *texture)
{
	if (texture->opacity == SE_OPACITY_UNKNOWN)
		texture->opacity =
			has_only_opaque_pixels(texture) ? SE_OPACITY_FULL : SE_OPACITY_PARTIAL;
	return texture->opacity == SE_OPACITY_FULL;
}
