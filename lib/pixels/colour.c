/* SPDX-License-Identifier: MIT */
#include "pixels/colour.h"

#include "core/array.h"

se_colour se_unpremultiply(uint32_t colour)
{
	uint32_t alpha = colour >> 24;
	se_colour straight = colour & SE_OPAQUE;

	if (alpha == 255)
		return colour;
	for (int shift = 0; alpha && shift < 24; shift += 8)
		straight |= MIN(((colour >> shift & 255) * 255 + alpha / 2) / alpha, 255) << shift;
	return straight;
}

/* The bucket that holds the colour, or else the empty one where it belongs. */
static size_t find_bucket(const struct se_colour_set *set, uint32_t colour)
{
	size_t at = colour * 0x9e3779b1u >> 22;

	while (set->buckets[at] && set->colours[set->buckets[at] - 1] != colour)
		at = (at + 1) % SE_COUNT_OF(set->buckets);
	return at;
}

int se_colour_set_find(const struct se_colour_set *set, uint32_t colour)
{
	return set->buckets[find_bucket(set, colour)] - 1;
}

int se_colour_set_add(struct se_colour_set *set, uint32_t colour)
{
	uint16_t *bucket = &set->buckets[find_bucket(set, colour)];

	if (!*bucket && set->count < 256) {
		set->colours[set->count++] = colour;
		*bucket = set->count;
	}
	return *bucket - 1;
}
