/* SPDX-License-Identifier: MIT */
/*
 * Tilesets and layers. Cells in VRAM name entries of the tile table, not tiles: a tile gets an
 * entry when a cell first uses it, and a second one, with transposed pixels, if a cell flips it
 * diagonally.
 */
#ifndef SE_TILES_H
#define SE_TILES_H

#include "pixels/image.h"

struct se_tile {
	struct se_texture *textures[2]; /* as it is, and transposed once that is needed */
	uint32_t entries[2]; /* likewise; 0 if there is none yet */
	int highest_base; /* of the cells that have held it */
	uint32_t shown; /* the tile whose textures the entries point at */
};

struct se_tileset {
	struct se_asset asset;
	int tile_width, tile_height;
	SE_ARRAY(struct se_tile) tiles; /* from tile 1 */
	SE_ARRAY(se_cell) entry_tiles; /* from entry 1: its tile and diagonal flip */
	struct se_mirror table;
	se_palette *palette;

	bool from_memory; /* some tile's pixels can be updated */
	uint64_t picture_updates; /* the engine's count when the table was last rewritten */
};

struct se_layer {
	struct se_asset asset;
	se_tileset *tileset;
	int columns, rows;
	struct se_mirror cells;
	bool has_colour_bases;
};

/* The entry for a cell's tile and diagonal flip, or 0 with an error. The tile is not 0. */
uint32_t se_tileset_entry(se_tileset *tileset, se_cell cell);

/* Follows images that have been updated. */
bool se_tileset_refresh(se_tileset *tileset);

/* At submit: every layer is prepared, and then each fills in the bindings of its pass. */
bool se_layer_prepare(se_layer *layer);
bool se_layer_bind(se_layer *layer, struct drm_spriteengine_pass *pass);

#endif
