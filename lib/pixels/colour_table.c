/* SPDX-License-Identifier: MIT */
#include "core/engine.h"

#include <stdlib.h>

#define ENTRIES DRM_SPRITEENGINE_MAX_COLOURS
#define CLAIMED UINT32_MAX

/* A picture's colours lie in one window of 256 entries. The top 256 are left for palettes. */
#define WINDOW 256
#define WINDOW_STEP 64
#define LAST_WINDOW (ENTRIES - 2 * WINDOW)

static struct se_colour_table *get_table(se_engine *se, uint32_t number)
{
	struct se_colour_table *table;

	if (number < se->tables.all.count)
		return &se->tables.all.items[number];
	if (!SE_ARRAY_RESERVE(se->tables.all, number + 1)) {
		se_fail_memory(se);
		return NULL;
	}
	table = &se->tables.all.items[number];
	*table = (struct se_colour_table){ .entries.type = DRM_SPRITEENGINE_TYPE_PALETTE };
	if (!se_mirror_reserve(se, &table->entries, ENTRIES * sizeof(uint32_t)))
		return NULL;
	se->tables.all.count++;
	return table;
}

static void set_users(struct se_colour_table *table, uint32_t entry, uint32_t users)
{
	table->users[entry] = users;
	table->size = MAX(table->size, entry + 1);
	while (table->size && !table->users[table->size - 1])
		table->size--;
}

/*
 * Finds the place in a window of each colour that is there already, and -1 for the rest.
 * Returns how many are missing, or -1 if the window has no room for them.
 */
static int survey_window(const struct se_colour_table *table, int base,
			 const struct se_colour_set *set, int *places)
{
	const uint32_t *entries = table->entries.data;
	int missing = set->count, room = 0;

	for (int n = 0; n < set->count; n++)
		places[n] = -1;
	for (int place = 0; place < WINDOW; place++) {
		uint32_t users = table->users[base + place];
		int n = users && users != CLAIMED ? se_colour_set_find(set, entries[base + place])
						  : -1;

		room += !users;
		if (n >= 0 && places[n] < 0) {
			places[n] = place;
			missing--;
		}
	}
	return missing <= room ? missing : -1;
}

/* The window that needs the fewest new entries, or -1. */
static int choose_window(const struct se_colour_table *table, const struct se_colour_set *set)
{
	int places[WINDOW], best = -1, fewest = WINDOW + 1;

	for (int base = 0; base <= LAST_WINDOW && fewest; base += WINDOW_STEP) {
		int missing = survey_window(table, base, set, places);

		if (missing >= 0 && missing < fewest) {
			best = base;
			fewest = missing;
		}
	}
	return best;
}

bool se_tables_merge(se_engine *se, const struct se_colour_set *set,
		     struct se_merged_colours *merged)
{
	struct se_colour_table *table = get_table(se, 0);
	int base = table ? choose_window(table, set) : -1;
	int places[WINDOW], vacant = 0;

	if (base < 0)
		return false;
	survey_window(table, base, set, places);
	for (int n = 0; n < set->count; n++) {
		if (places[n] < 0) {
			while (table->users[base + vacant])
				vacant++;
			places[n] = vacant;
			se_tables_set(se, 0, base + vacant, set->colours[n]);
		}
		set_users(table, base + places[n], table->users[base + places[n]] + 1);
		merged->places[n] = places[n];
	}
	merged->base = base;
	merged->count = set->count;
	return true;
}

void se_tables_unmerge(se_engine *se, struct se_merged_colours *merged)
{
	struct se_colour_table *table = se->tables.all.items;

	for (int n = 0; n < merged->count; n++) {
		int entry = merged->base + merged->places[n];

		set_users(table, entry, table->users[entry] - 1);
	}
	merged->count = 0;
}

/* The base of the highest free run of this length, or -1. */
static int find_run(const struct se_colour_table *table, int count)
{
	int length = 0;

	for (int entry = ENTRIES - 1; entry >= 0; entry--) {
		length = table->users[entry] ? 0 : length + 1;
		if (length == count)
			return entry;
	}
	return -1;
}

bool se_tables_claim(se_engine *se, int count, struct se_table_run *run)
{
	for (uint32_t number = 0;; number++) {
		struct se_colour_table *table = get_table(se, number);
		int base;

		if (!table)
			return false;
		base = find_run(table, count);
		if (base < 0)
			continue;
		for (int i = 0; i < count; i++)
			set_users(table, base + i, CLAIMED);
		*run = (struct se_table_run){ number, base, count };
		return true;
	}
}

void se_tables_unclaim(se_engine *se, struct se_table_run run)
{
	struct se_colour_tables *tables = &se->tables;

	for (int i = 0; i < run.count; i++)
		set_users(&tables->all.items[run.table], run.base + i, 0);
	while (tables->all.count > 1 && !tables->all.items[tables->all.count - 1].size)
		se_mirror_destroy(se, &tables->all.items[--tables->all.count].entries);
}

void se_tables_set(se_engine *se, uint32_t table, int entry, uint32_t premultiplied)
{
	se_mirror_set(&se->tables.all.items[table].entries, entry, &premultiplied,
		      sizeof(premultiplied));
}

bool se_tables_bind(se_engine *se, uint32_t number, struct drm_spriteengine_pass *pass)
{
	struct se_colour_table *table = &se->tables.all.items[number];

	pass->colours = table->size;
	pass->palette = se_mirror_bind(se, &table->entries);
	return pass->palette.handle;
}

void se_tables_release(se_engine *se)
{
	for (size_t i = 0; i < se->tables.all.count; i++)
		se_mirror_destroy(se, &se->tables.all.items[i].entries);
	free(se->tables.all.items);
}
