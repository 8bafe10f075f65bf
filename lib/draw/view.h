/* SPDX-License-Identifier: MIT */
/* Where drawing goes, and how a sprite gets there. */
#ifndef SE_VIEW_H
#define SE_VIEW_H

#include "backend.h"
#include "draw/turn.h"

struct se_view {
	struct se_bounds clip; /* in the target; all zero if nothing shows */
	double snap_x, snap_y; /* for se_snap(), from the world to the target */
	se_order order;

	se_rect area; /* in the target, which it may overhang */
	se_point camera;
	struct se_surface *target;
	struct se_picture *canvas; /* a reference to the target's owner, unless it is the screen */
};

/* The part of the world that shows, a pixel generous, for culling. */
struct se_extent se_view_extent(const se_engine *se);

static inline uint32_t se_bits_of(float value)
{
	uint32_t bits;

	memcpy(&bits, &value, sizeof(bits));
	return bits;
}

/* Looks at bits, since comparing floats is slow under emulation. */
static inline bool se_sprite_is_transformed(const se_sprite *sprite)
{
	return se_bits_of(sprite->scale.x_less_one) | se_bits_of(sprite->scale.y_less_one) |
	       se_bits_of(sprite->shear.x) | se_bits_of(sprite->shear.y) |
	       se_bits_of(sprite->angle);
}

/* From a sprite's flipped frame to the pixels that these origins for se_snap() give. */
struct se_matrix se_sprite_matrix(const se_sprite *sprite, double snap_x, double snap_y);

/*
 * Draws a sprite through a matrix from its flipped frame to the target. Of the sprite's placing,
 * only the flips count. key is where it sorts.
 */
void se_draw_transformed(se_engine *se, const se_sprite *sprite, const struct se_matrix *matrix,
			 float key);

/* The same for a small sprite, at its own position. Uses up the turn. */
void se_draw_turned(se_engine *se, const se_sprite *sprite, struct se_turn *turn, float key);

bool se_boxes_prepare(se_engine *se);

/* Records an error for a blend mode that does not exist. */
bool se_blend_ok(se_engine *se, unsigned int blend);

#endif
