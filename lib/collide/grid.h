/* SPDX-License-Identifier: MIT */
/*
 * Finds the rectangles that overlap another. Each is filed once, under the cell of its top left
 * corner, in a level whose cells suit its width and its height. The cells are hashed, so the world
 * has no edge, and neither a huge rectangle nor a long thin one slows the search for small ones.
 */
#ifndef SE_COLLIDE_GRID_H
#define SE_COLLIDE_GRID_H

#include "draw/geometry.h"

struct se_grid_node {
	struct se_bounds bounds;
	uint32_t body;
	uint32_t next_in_bucket, next_in_level; /* counted from 1; 0 ends the chain */
	uint32_t level, cell;
};

struct se_grid_visit {
	uint32_t node, cell;
};

struct se_grid_level {
	int x_shift, y_shift; /* from pixels to cells */
	int widest, tallest;
	uint32_t first, count;
};

struct se_body_grid {
	SE_ARRAY(struct se_grid_node) nodes;
	SE_ARRAY(struct se_grid_level) levels;
	SE_ARRAY(uint32_t) buckets; /* a power of two */
	SE_ARRAY(uint32_t) found;
	SE_ARRAY(struct se_grid_visit) visits;
};

/* Makes room for this many rectangles in all. */
bool se_body_grid_reserve(struct se_body_grid *grid, size_t total);

/* The bounds are not empty. */
bool se_body_grid_add(struct se_body_grid *grid, struct se_bounds bounds, uint32_t body);

/* Puts the bodies that overlap these bounds in found, and returns how many. */
size_t se_body_grid_find(const struct se_body_grid *grid, struct se_bounds bounds);

void se_body_grid_clear(struct se_body_grid *grid);
void se_body_grid_release(struct se_body_grid *grid);

#endif
