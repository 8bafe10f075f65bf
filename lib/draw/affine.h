/* SPDX-License-Identifier: MIT */
/* The card spends half a clock even on a box's empty pixels, so affine boxes are cut tight. */
#ifndef SE_AFFINE_H
#define SE_AFFINE_H

#include "core/engine.h"

/* What a sprite's records share. This one has the source and the size of the ink. */
struct se_stamp {
	struct se_listed_sprite sprite;
	size_t first_record; /* of the whole sprite, in the list */
	float key;
};

/* A part of a texture that fits a record. */
struct se_piece {
	struct se_stamp stamp;
	int width, height;
	struct se_matrix to_target; /* from its pixels, once flipped */
	struct se_bounds ink; /* those that may show */
	double ink_radius; /* from the middle of those */
};

/* Appends the record, with its corner here. Can be NULL. */
struct drm_spriteengine_sprite *se_stamp_push(se_engine *se, const struct se_stamp *stamp, int x,
					      int y);

/* Lists affine records for a box of the target. The sampler starts at its corner. */
void se_stamp_sample(se_engine *se, const struct se_stamp *stamp, struct se_bounds box,
		     const struct drm_spriteengine_transform *sampler);

/* Lists a piece that covers this box of the target as affine records. */
void se_piece_draw_affine(se_engine *se, const struct se_piece *piece, struct se_bounds box);

#endif
