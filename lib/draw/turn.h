/* SPDX-License-Identifier: MIT */
/*
 * The transform of a small sprite that is turned or scaled, in 16.16. Games have thousands of
 * these, and a general matrix costs several times as much, above all on an emulated CPU.
 */
#ifndef SE_TURN_H
#define SE_TURN_H

#include "draw/geometry.h"

/* Target pixels count from the one that the sprite's position snaps to. */
struct se_turn {
	struct drm_spriteengine_transform sampler; /* of the flipped frame */
	int32_t pivot_x, pivot_y;
	int32_t xx, xy, yx, yy; /* as in a matrix to the target */
	int32_t most_scale;
};

/* False if the sprite needs a matrix, or if flips of some texture can draw it. */
bool se_turn_of(const se_sprite *sprite, struct se_turn *turn);

/* The pixels that may show what is both in a part of the frame and this near its middle. */
struct se_bounds se_turn_covers(const struct se_turn *turn, se_rect part, int32_t radius);

#endif
