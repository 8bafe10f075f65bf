/* SPDX-License-Identifier: MIT */
/* Cuts a PNG into the equal cells of a sheet or a tileset. */
#include "pixels/image.h"

#define MAX_CELLS SE_CELL_TILE

/* The far margin may be missing, as Tiled allows. */
static int cells_along(int length, int cell, se_grid grid)
{
	return (int)(((int64_t)length - grid.margin + grid.spacing) /
		     ((int64_t)cell + grid.spacing));
}

static bool cut_cells(struct se_picture *picture, se_grid grid,
		      bool (*add)(void *context, const se_image *image), void *context)
{
	se_engine *se = picture->asset.se;
	int columns = cells_along(picture->width, grid.width, grid);
	int rows = cells_along(picture->height, grid.height, grid);
	bool added = true;

	if (columns < 1 || rows < 1)
		return se_fail(se, "%s: its %dx%d pixels hold no cell of %dx%d", picture->path,
			       picture->width, picture->height, grid.width, grid.height);
	if ((uint32_t)(columns * rows) > MAX_CELLS)
		return se_fail(se, "%s: %d cells are more than the limit of %u", picture->path,
			       columns * rows, MAX_CELLS);

	for (int i = 0; added && i < columns * rows; i++) {
		int column = i % columns, row = i / columns;
		se_image *image = se_image_cut(
			picture,
			(se_rect){ grid.margin + column * grid.width + column * grid.spacing,
				   grid.margin + row * grid.height + row * grid.spacing, grid.width,
				   grid.height });

		added = image && add(context, image);
		se_image_free(image);
	}
	return added;
}

bool se_grid_cut(se_engine *se, const char *path, se_grid grid,
		 bool (*add)(void *context, const se_image *image), void *context)
{
	struct se_picture *picture = se_picture_load(se, path, 0);
	bool cut;

	if (!picture)
		return false;
	if (grid.width < 1 || grid.height < 1 || grid.margin < 0 || grid.spacing < 0)
		cut = se_fail(se, "%s: a grid needs a width and a height, and no negative gap",
			      path);
	else
		cut = cut_cells(picture, grid, add, context);
	se_asset_release(picture);
	return cut;
}
