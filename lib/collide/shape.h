/* SPDX-License-Identifier: MIT */
/* A body, placed on the world's pixels. */
#ifndef SE_SHAPE_H
#define SE_SHAPE_H

#include "collide/mask.h"

/* Shapes are cut off this far from the origin, so that any width fits an int. */
#define SE_WORLD_REACH ((1 << 30) - 1)

/* With neither a mask nor a layer, it is solid. It holds no reference to either. */
struct se_shape {
	struct se_bounds bounds; /* all zero if it covers nothing */
	const struct se_mask *mask;
	const se_layer *layer;
	uint8_t flip;
	bool affine; /* otherwise a mask lies exactly on the bounds */
	bool wrap_x, wrap_y;
	struct se_matrix sampler; /* affine, or a layer: from a pixel to what its middle shows */
};

/* A bad body records an error, and covers nothing. */
void se_shape_of_sprite(se_engine *se, const se_sprite *sprite, struct se_shape *shape);
void se_shape_of_body(se_engine *se, const se_body *body, struct se_shape *shape);

/* The pixels whose middles may lie in an extent. */
struct se_bounds se_pixels_within(struct se_extent extent);

bool se_shapes_touch(const struct se_shape *first, const struct se_shape *second);

/* Counts the cells that a shape touches, up to the most wanted, and stores as many as fit. */
size_t se_shape_cells(const struct se_shape *shape, const struct se_shape *layer, size_t most,
		      se_cell_hit *hits, size_t room);

#endif
