/* SPDX-License-Identifier: MIT */
/*
 * The card's colour tables. Every picture that fits merges its colours into table 0, so sprites
 * from any number of sheets share a pass. Palettes fill that table from the top, and then others.
 */
#ifndef SE_COLOUR_TABLE_H
#define SE_COLOUR_TABLE_H

#include "core/asset.h"
#include "core/vram.h"
#include "pixels/colour.h"

struct se_colour_table {
	struct se_mirror entries;
	uint32_t users[DRM_SPRITEENGINE_MAX_COLOURS];
	uint32_t size; /* no entry from here up is in use */
};

struct se_colour_tables {
	SE_ARRAY(struct se_colour_table) all;
};

/* Where a set of colours lies in table 0: colour n is entry base + places[n]. */
struct se_merged_colours {
	int base, count;
	uint8_t places[256];
};

/* False, with no error, if the colours do not fit. They are premultiplied. */
bool se_tables_merge(se_engine *se, const struct se_colour_set *set,
		     struct se_merged_colours *merged);
void se_tables_unmerge(se_engine *se, struct se_merged_colours *merged);

/* A run of entries that belongs to one palette. */
struct se_table_run {
	uint32_t table;
	int base, count;
};

bool se_tables_claim(se_engine *se, int count, struct se_table_run *run);
void se_tables_unclaim(se_engine *se, struct se_table_run run);
void se_tables_set(se_engine *se, uint32_t table, int entry, uint32_t premultiplied);

/* Fills in a pass's palette and colours. */
bool se_tables_bind(se_engine *se, uint32_t table, struct drm_spriteengine_pass *pass);
void se_tables_release(se_engine *se);

struct se_palette {
	struct se_asset asset;
	struct se_table_run run;
	se_colour colours[];
};

#endif
