/* SPDX-License-Identifier: MIT */
/* A layer's cells. */
#include "tiles/tiles.h"

#define TILE_BITS (SE_CELL_TILE | SE_CELL_FLIP_DIAGONAL)
#define COLOUR_BASE_BITS SE_CELL_COLOUR_BASE(SE_MAX_PALETTE - 1)

static void destroy_layer(void *asset)
{
	se_layer *layer = asset;

	se_mirror_destroy(layer->asset.se, &layer->cells);
	se_asset_release(layer->tileset);
}

/* A base that leads outside the palette would show some other image's colours. */
static bool colour_base_ok(se_layer *layer, se_cell cell)
{
	const se_tileset *tileset = layer->tileset;
	struct se_tile *tile = &tileset->tiles.items[(cell & SE_CELL_TILE) - 1];
	int base = (int)((cell & COLOUR_BASE_BITS) / SE_CELL_COLOUR_BASE(1));
	struct drm_spriteengine_source unused;

	if (!tileset->palette)
		return se_fail(layer->asset.se, "a colour base needs se_tileset_set_palette first");
	if (!se_texture_recoloured(tileset->tiles.items[tile->shown - 1].textures[0],
				   tileset->palette, base, &unused))
		return false;
	layer->has_colour_bases = true;
	tile->highest_base = MAX(tile->highest_base, base);
	return true;
}

/* Changes a game's cell into the card's. */
static bool translate(se_layer *layer, se_cell *cell, int column, int row)
{
	uint32_t entry;

	if (!(*cell & SE_CELL_TILE)) {
		*cell = 0;
		return true;
	}
	entry = se_tileset_entry(layer->tileset, *cell);
	if (!entry || (*cell & COLOUR_BASE_BITS && !colour_base_ok(layer, *cell)))
		return se_fail_within(layer->asset.se, "cell %d,%d", column, row);
	*cell = (*cell & ~TILE_BITS) | entry;
	return true;
}

/* No copy is in VRAM yet, so these writes need no log. */
static bool fill_cells(se_layer *layer, const se_cell *cells)
{
	se_cell *out = layer->cells.data;

	for (int row = 0; row < layer->rows; row++) {
		for (int column = 0; column < layer->columns; column++) {
			*out = *cells++;
			if (!translate(layer, out++, column, row))
				return false;
		}
	}
	return true;
}

se_layer *se_layer_create(se_tileset *tileset, int columns, int rows, const se_cell *cells)
{
	se_engine *se = tileset ? tileset->asset.se : NULL;
	se_layer *layer;

	if (!se_usable(se))
		return NULL;
	if (MIN(columns, rows) < 1 || MAX(columns, rows) > SE_MAX_LAYER_SIDE ||
	    (int64_t)columns * rows > SE_MAX_LAYER_CELLS) {
		se_fail(se,
			"a layer of %dx%d is outside the limits of 1 to %d cells a side and %d in "
			"all",
			columns, rows, SE_MAX_LAYER_SIDE, SE_MAX_LAYER_CELLS);
		return NULL;
	}
	layer = se_asset_create(se, sizeof(*layer), destroy_layer);
	if (!layer)
		return NULL;
	layer->tileset = se_asset_hold(tileset);
	layer->columns = columns;
	layer->rows = rows;
	layer->cells.type = DRM_SPRITEENGINE_TYPE_TILE_MAP;
	if (se_mirror_reserve(se, &layer->cells, sizeof(se_cell) * columns * rows) &&
	    (!cells || fill_cells(layer, cells)))
		return layer;
	se_asset_release(layer);
	return NULL;
}

se_layer *se_layer_load(se_engine *se, const char *path, int tile_width, int tile_height)
{
	se_tileset *tileset = se_tileset_load(se, path, tile_width, tile_height);
	const struct se_picture *picture;
	se_layer *layer = NULL;

	if (!tileset)
		return NULL;
	picture = tileset->tiles.items[0].textures[0]->picture;
	if (picture->width % tile_width || picture->height % tile_height)
		se_fail(se, "%s: its %dx%d pixels are not whole tiles of %dx%d", path,
			picture->width, picture->height, tile_width, tile_height);
	else
		layer = se_layer_create(tileset, picture->width / tile_width,
					picture->height / tile_height, NULL);
	for (int i = 0; layer && i < layer->columns * layer->rows; i++)
		se_layer_set(layer, i % layer->columns, i / layer->columns, 1 + i);
	se_tileset_free(tileset);
	return layer;
}

void se_layer_free(se_layer *layer)
{
	se_asset_release(layer);
}

int se_layer_columns(const se_layer *layer)
{
	return layer ? layer->columns : 0;
}

int se_layer_rows(const se_layer *layer)
{
	return layer ? layer->rows : 0;
}

static bool has_cell(const se_layer *layer, int column, int row)
{
	return layer && column >= 0 && column < layer->columns && row >= 0 && row < layer->rows;
}

se_cell se_layer_get(const se_layer *layer, int column, int row)
{
	se_cell cell;

	if (!has_cell(layer, column, row))
		return 0;
	cell = ((const se_cell *)layer->cells.data)[row * layer->columns + column];
	if (!cell)
		return 0;
	return (cell & ~TILE_BITS) | layer->tileset->entry_tiles.items[(cell & TILE_BITS) - 1];
}

void se_layer_set(se_layer *layer, int column, int row, se_cell cell)
{
	if (has_cell(layer, column, row) && translate(layer, &cell, column, row))
		se_mirror_set(&layer->cells, row * layer->columns + column, &cell, sizeof(cell));
}

bool se_layer_prepare(se_layer *layer)
{
	if (layer->has_colour_bases && !layer->tileset->palette)
		return se_fail(layer->asset.se,
			       "a layer has colour bases, but its tileset no palette");
	return se_tileset_refresh(layer->tileset);
}

bool se_layer_bind(se_layer *layer, struct drm_spriteengine_pass *pass)
{
	se_tileset *tileset = layer->tileset;
	se_engine *se = layer->asset.se;

	pass->image.handle = se->store.buffer.handle;
	pass->list = se_mirror_bind(se, &layer->cells);
	pass->index = se_mirror_bind(se, &tileset->table);
	return pass->list.handle && pass->index.handle &&
	       se_tables_bind(se, tileset->palette ? tileset->palette->run.table : 0, pass);
}
