/* SPDX-License-Identifier: MIT */
/*
 * Sprites that do not overlap can be drawn in any order. Each joins the earliest group that needs
 * what it needs and comes no sooner than whatever is under it, so that far fewer passes are begun.
 */
#include "core/engine.h"

/* Overlap is judged on a grid over the clip rectangle, with at most this many cells a side. */
#define GRID_SIDE 64
#define LEAST_CELL_LOG2 2

/* How many of the latest groups a sprite looks among, which keeps its cost constant. */
#define OPEN_GROUPS 64

struct grouping {
	struct se_bounds clip;
	int cell_log2;
	uint32_t on_top[GRID_SIDE][GRID_SIDE]; /* the last group in each cell */
	uint32_t needs[OPEN_GROUPS]; /* by group, going round */
	uint32_t count;
};

static struct se_bounds cells_under(const struct grouping *g,
				    const struct drm_spriteengine_sprite *record)
{
	struct se_bounds in = se_bounds_moved(se_bounds_overlap(se_record_bounds(record), g->clip),
					      -g->clip.left, -g->clip.top);

	return (struct se_bounds){ in.left >> g->cell_log2, in.top >> g->cell_log2,
				   ((in.right - 1) >> g->cell_log2) + 1,
				   ((in.bottom - 1) >> g->cell_log2) + 1 };
}

static uint32_t join_group(struct grouping *g, const struct se_listed_sprite *sprite)
{
	struct se_bounds cells = cells_under(g, &sprite->record);
	uint32_t group = g->count - MIN(g->count, OPEN_GROUPS);

	for (int y = cells.top; y < cells.bottom; y++)
		for (int x = cells.left; x < cells.right; x++)
			group = MAX(group, g->on_top[y][x]);
	while (group < g->count && g->needs[group % OPEN_GROUPS] != sprite->needs)
		group++;
	if (group == g->count)
		g->needs[g->count++ % OPEN_GROUPS] = sprite->needs;
	for (int y = cells.top; y < cells.bottom; y++)
		for (int x = cells.left; x < cells.right; x++)
			g->on_top[y][x] = group;
	return group;
}

const uint64_t *se_list_group(se_engine *se, const struct se_command *command,
			      const uint64_t *order)
{
	const struct drm_spriteengine_pass *pass = &command->pass;
	struct se_draw_list *list = &se->list;
	struct grouping g = { .clip = se_pass_clip(pass), .cell_log2 = LEAST_CELL_LOG2 };
	se_rect area = se_rect_of(g.clip);

	if (!SE_ARRAY_RESERVE(list->group_space, 2 * list->sprites.capacity)) {
		se_fail_memory(se);
		return NULL;
	}
	while (GRID_SIDE << g.cell_log2 < MAX(area.width, area.height))
		g.cell_log2++;
	for (uint32_t i = 0; i < pass->sprite_count; i++) {
		uint32_t at = order ? (uint32_t)order[i] : pass->first_sprite + i;

		list->group_space.items[i] =
			(uint64_t)join_group(&g, &list->sprites.items[at]) << 32 | at;
	}
	return se_sort_by_high_word(list->group_space.items, pass->sprite_count);
}
