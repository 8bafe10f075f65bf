/* SPDX-License-Identifier: MIT */
/* Whether two shapes share a pixel, 64 pixels of a row at a time. */
#include "collide/shape.h"

/* Samples only the pixels still in question. */
static uint64_t sampled_among(const struct se_shape *shape, int x, int y, uint64_t pixels)
{
	const struct se_matrix *m = &shape->sampler;
	const struct se_mask *mask = shape->mask;
	double first_u = m->xx * x + m->xy * y + m->x0, first_v = m->yx * x + m->yy * y + m->y0;
	uint64_t solid = 0;

	for (; pixels; pixels &= pixels - 1) {
		int i = __builtin_ctzll(pixels);
		double u = first_u + m->xx * i, v = first_v + m->yx * i;

		if (u >= 0 && v >= 0 && u < mask->width && v < mask->height)
			solid |= (se_mask_bits(se_mask_row(mask, shape->flip, (int)v), (int)u) & 1)
				 << i;
	}
	return solid;
}

/* Of some pixels from x on, all within the shape's bounds, those that are solid. */
static inline uint64_t solid_among(const struct se_shape *shape, int x, int y, uint64_t pixels)
{
	if (shape->affine)
		return sampled_among(shape, x, y, pixels);
	if (!shape->mask)
		return pixels;
	return pixels & se_mask_bits(se_mask_row(shape->mask, shape->flip, y - shape->bounds.top),
				     x - shape->bounds.left);
}

static bool pixels_touch(const struct se_shape *cheaper, const struct se_shape *dearer,
			 struct se_bounds both)
{
	for (int y = both.top; y < both.bottom; y++) {
		for (int x = both.left; x < both.right; x += 64) {
			uint64_t pixels = UINT64_MAX >> (64 - MIN(both.right - x, 64));

			if (solid_among(dearer, x, y, solid_among(cheaper, x, y, pixels)))
				return true;
		}
	}
	return false;
}

bool se_shapes_touch(const struct se_shape *first, const struct se_shape *second)
{
	struct se_bounds both = se_bounds_overlap(first->bounds, second->bounds);

	if (se_bounds_empty(both))
		return false;
	if (se_shape_is_layer(second))
		return se_shape_cells(first, second, (struct se_cell_tally){ .most = 1 });
	if (se_shape_is_layer(first))
		return se_shape_cells(second, first, (struct se_cell_tally){ .most = 1 });
	return first->affine ? pixels_touch(second, first, both)
			     : pixels_touch(first, second, both);
}

bool se_touching(se_engine *se, se_body first, se_body second)
{
	struct se_shape shapes[2];

	if (!se_usable(se))
		return false;
	se_shape_of_body(se, &first, &shapes[0]);
	se_shape_of_body(se, &second, &shapes[1]);
	return se_shapes_touch(&shapes[0], &shapes[1]);
}
