/* SPDX-License-Identifier: MIT */
/* Where cells lie in each of Tiled's orientations, and the order in which they are drawn. */
#ifndef SE_MAP_GRID_H
#define SE_MAP_GRID_H

#include "draw/geometry.h"

struct se_map_grid {
	se_orientation orientation;
	int width, height; /* of a cell */
	bool leftwards, upwards; /* the order on an orthogonal map */
	int origin_x; /* of the top corner of an isometric map's cell 0,0 */

	/* Staggered and hexagonal. */
	bool stagger_x, stagger_even;
	int side_x, side_y; /* the length of a hexagon's straight edge, on the staggered axis */
};

struct se_position {
	double x, y;
};

/* The bottom left corner of the rectangle round a cell, on which its tile stands. */
struct se_position se_grid_anchor(const struct se_map_grid *grid, int column, int row);
struct se_position se_grid_centre(const struct se_map_grid *grid, int column, int row);
se_map_cell se_grid_cell_at(const struct se_map_grid *grid, struct se_position position);

/* From an object's coordinates to pixels. */
struct se_position se_grid_project(const struct se_map_grid *grid, double x, double y);

/* The pixels that these cells cover. */
struct se_extent se_grid_extent(const struct se_map_grid *grid, se_rect cells);

/* Those of the cells whose anchors may lie in an extent. */
struct se_bounds se_grid_cells_in(const struct se_map_grid *grid, struct se_extent anchors,
				  se_rect cells);

/* Visits those cells, back to front. */
void se_grid_walk(const struct se_map_grid *grid, struct se_extent anchors, se_rect cells,
		  void (*visit)(void *context, int column, int row), void *context);

#endif
