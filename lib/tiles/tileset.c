/* SPDX-License-Identifier: MIT */
#include "tiles/tiles.h"

#include <stdlib.h>

static void destroy_tileset(void *asset)
{
	se_tileset *tileset = asset;

	for (size_t i = 0; i < tileset->tiles.count; i++) {
		se_asset_release(tileset->tiles.items[i].textures[0]);
		se_asset_release(tileset->tiles.items[i].textures[1]);
	}
	se_asset_release(tileset->palette);
	se_mirror_destroy(tileset->asset.se, &tileset->table);
	free(tileset->tiles.items);
	free(tileset->entry_tiles.items);
}

se_tileset *se_tileset_create(se_engine *se, int tile_width, int tile_height)
{
	se_tileset *tileset;

	if (!se_usable(se))
		return NULL;
	if (MIN(tile_width, tile_height) < 1 || MAX(tile_width, tile_height) > SE_MAX_TILE_SIDE) {
		se_fail(se, "a tile of %dx%d is not within 1x1 to %dx%d", tile_width, tile_height,
			SE_MAX_TILE_SIDE, SE_MAX_TILE_SIDE);
		return NULL;
	}
	tileset = se_asset_create(se, sizeof(*tileset), destroy_tileset);
	if (!tileset)
		return NULL;
	tileset->tile_width = tile_width;
	tileset->tile_height = tile_height;
	tileset->table.type = DRM_SPRITEENGINE_TYPE_TABLE;
	if (se_mirror_reserve(se, &tileset->table, 1))
		return tileset;
	se_asset_release(tileset);
	return NULL;
}

static bool add_cell(void *tileset, const se_image *image)
{
	return se_tileset_add(tileset, image);
}

se_tileset *se_tileset_load(se_engine *se, const char *path, int tile_width, int tile_height)
{
	se_tileset *tileset = se_tileset_create(se, tile_width, tile_height);
	se_grid grid = { .width = tile_width, .height = tile_height };

	if (tileset && se_grid_cut(se, path, grid, add_cell, tileset))
		return tileset;
	se_asset_release(tileset);
	return NULL;
}

void se_tileset_free(se_tileset *tileset)
{
	se_asset_release(tileset);
}

static bool image_fits(const se_tileset *tileset, const se_image *image)
{
	const struct se_picture *picture = image->texture->picture;
	se_engine *se = tileset->asset.se;

	if (image->asset.se != se || picture->canvas.buffer.handle)
		return se_fail(se,
			       "se_tileset_add: a canvas, or another engine's image, is no tile");
	if (image->x.size != tileset->tile_width || image->y.size != tileset->tile_height)
		return se_fail(se, "%s: %dx%d pixels cannot be a tile of %dx%d",
			       se_picture_name(picture), image->x.size, image->y.size,
			       tileset->tile_width, tileset->tile_height);
	return tileset->tiles.count < SE_CELL_TILE ||
	       se_fail(se, "se_tileset_add: a tileset holds at most %u tiles", SE_CELL_TILE);
}

uint32_t se_tileset_add(se_tileset *tileset, const se_image *image)
{
	struct se_tile *tile;

	if (!tileset || !image || !image_fits(tileset, image))
		return 0;
	tile = SE_ARRAY_PUSH(tileset->tiles);
	if (!tile)
		return se_fail_memory(tileset->asset.se);
	*tile = (struct se_tile){
		.textures = { se_asset_hold(image->texture) },
		.shown = tileset->tiles.count,
	};
	tileset->from_memory |= !image->texture->picture->path;
	return tileset->tiles.count;
}

uint32_t se_tileset_size(const se_tileset *tileset)
{
	return tileset ? tileset->tiles.count : 0;
}

static struct se_tile *find_tile(const se_tileset *tileset, uint32_t number)
{
	if (number >= 1 && number <= tileset->tiles.count)
		return &tileset->tiles.items[number - 1];
	se_fail(tileset->asset.se, "tile %u is not in a tileset of %zu", number,
		tileset->tiles.count);
	return NULL;
}

static bool write_entry(se_tileset *tileset, const struct se_tile *tile, bool transposed,
			uint32_t entry)
{
	struct se_texture **textures = tileset->tiles.items[tile->shown - 1].textures;
	struct drm_spriteengine_source source;

	if (transposed && !textures[1])
		textures[1] = se_texture_get(textures[0]->picture, textures[0]->part, true);
	if (!textures[transposed])
		return false;
	source = textures[transposed]->source;
	if (tileset->palette) {
		if (!se_texture_recoloured(textures[transposed], tileset->palette,
					   tile->highest_base, &source))
			return false;
		source.format -= tile->highest_base; /* cells add their own */
	}
	se_mirror_set(&tileset->table, entry, &source, sizeof(source));
	return true;
}

static bool rewrite_tile(se_tileset *tileset, const struct se_tile *tile)
{
	for (int transposed = 0; transposed < 2; transposed++)
		if (tile->entries[transposed] &&
		    !write_entry(tileset, tile, transposed, tile->entries[transposed]))
			return false;
	return true;
}

static bool rewrite_table(se_tileset *tileset)
{
	for (size_t i = 0; i < tileset->tiles.count; i++)
		if (!rewrite_tile(tileset, &tileset->tiles.items[i]))
			return false;
	tileset->picture_updates = tileset->asset.se->picture_updates;
	return true;
}

static uint32_t add_entry(se_tileset *tileset, struct se_tile *tile, se_cell cell)
{
	bool transposed = cell & SE_CELL_FLIP_DIAGONAL;
	uint32_t entry = tileset->entry_tiles.count + 1;
	se_engine *se = tileset->asset.se;

	if (transposed && tileset->tile_width != tileset->tile_height)
		return se_fail(se, "a tile of %dx%d cannot be flipped diagonally",
			       tileset->tile_width, tileset->tile_height);
	if (!SE_ARRAY_RESERVE(tileset->entry_tiles, entry))
		return se_fail_memory(se);
	if (!se_mirror_reserve(se, &tileset->table,
			       (entry + 1) * sizeof(struct drm_spriteengine_source)) ||
	    !write_entry(tileset, tile, transposed, entry))
		return 0;
	tileset->entry_tiles.items[tileset->entry_tiles.count++] =
		cell & (SE_CELL_TILE | SE_CELL_FLIP_DIAGONAL);
	tile->entries[transposed] = entry;
	return entry;
}

uint32_t se_tileset_entry(se_tileset *tileset, se_cell cell)
{
	struct se_tile *tile = find_tile(tileset, cell & SE_CELL_TILE);
	uint32_t entry;

	if (!tile)
		return 0;
	entry = tile->entries[!!(cell & SE_CELL_FLIP_DIAGONAL)];
	return entry ? entry : add_entry(tileset, tile, cell);
}

void se_tileset_show(se_tileset *tileset, uint32_t number, uint32_t as_tile)
{
	struct se_tile *tile = tileset ? find_tile(tileset, number) : NULL;
	uint32_t previous;

	if (!tile || tile->shown == as_tile || !find_tile(tileset, as_tile))
		return;
	previous = tile->shown;
	tile->shown = as_tile;
	if (!rewrite_tile(tileset, tile)) {
		tile->shown = previous;
		rewrite_tile(tileset, tile);
	}
}

void se_tileset_set_palette(se_tileset *tileset, se_palette *palette)
{
	se_palette *previous;

	if (!tileset || tileset->palette == palette)
		return;
	if (palette && palette->asset.se != tileset->asset.se) {
		se_fail(tileset->asset.se, "se_tileset_set_palette: it belongs to another engine");
		return;
	}
	previous = tileset->palette;
	tileset->palette = palette;
	if (rewrite_table(tileset)) {
		se_asset_hold(palette);
		se_asset_release(previous);
	} else {
		tileset->palette = previous;
		rewrite_table(tileset);
	}
}

bool se_tileset_refresh(se_tileset *tileset)
{
	return !tileset->from_memory ||
	       tileset->picture_updates == tileset->asset.se->picture_updates ||
	       rewrite_table(tileset);
}
