/* SPDX-License-Identifier: MIT */
#include "collide/grid.h"

#include <stdlib.h>

#define BUCKETS_PER_NODE 4

/* Cells of 8, 32, 128 and so on, at least twice the size, so that most searches visit four. */
static int shift_for(int size)
{
	int size_log2 = 32 - __builtin_clz((size - 1) | 3);

	return MIN(((size_log2 + 1) & ~1) + 1, 31);
}

/* Cells of a row are neighbours, and no two cells that one search can visit have the same hash. */
static uint32_t cell_hash(uint32_t level, int column, int row)
{
	return level * 0x632be5abu + (uint32_t)row * 0x9e3779b9u + (uint32_t)column;
}

static uint32_t *bucket_of(const struct se_body_grid *grid, uint32_t hash)
{
	return &grid->buckets.items[hash & (grid->buckets.count - 1)];
}

static void file_node(struct se_body_grid *grid, uint32_t number)
{
	struct se_grid_node *node = &grid->nodes.items[number - 1];
	uint32_t *bucket = bucket_of(grid, node->cell);

	node->next_in_bucket = *bucket;
	*bucket = number;
}

bool se_body_grid_reserve(struct se_body_grid *grid, size_t total)
{
	size_t buckets = MAX(grid->buckets.count, 16);

	while (buckets < total * BUCKETS_PER_NODE)
		buckets *= 2;
	if (!SE_ARRAY_RESERVE(grid->nodes, total) || !SE_ARRAY_RESERVE(grid->found, total + 1) ||
	    !SE_ARRAY_RESERVE(grid->visits, total + 1) || !SE_ARRAY_RESERVE(grid->buckets, buckets))
		return false;
	if (buckets == grid->buckets.count)
		return true;
	grid->buckets.count = buckets;
	memset(grid->buckets.items, 0, buckets * sizeof(uint32_t));
	for (uint32_t number = 1; number <= grid->nodes.count; number++)
		file_node(grid, number);
	return true;
}

static struct se_grid_level *level_for(struct se_body_grid *grid, int width, int height)
{
	struct se_grid_level wanted = { .x_shift = shift_for(width), .y_shift = shift_for(height) };
	struct se_grid_level *level;

	for (size_t i = 0; i < grid->levels.count; i++) {
		level = &grid->levels.items[i];
		if (level->x_shift == wanted.x_shift && level->y_shift == wanted.y_shift)
			return level;
	}
	level = SE_ARRAY_PUSH(grid->levels);
	if (level)
		*level = wanted;
	return level;
}

bool se_body_grid_add(struct se_body_grid *grid, struct se_bounds bounds, uint32_t body)
{
	int width = bounds.right - bounds.left, height = bounds.bottom - bounds.top;
	struct se_grid_level *level = level_for(grid, width, height);
	uint32_t index;

	if (!level)
		return false;
	index = level - grid->levels.items;
	grid->nodes.items[grid->nodes.count++] = (struct se_grid_node){
		.bounds = bounds,
		.body = body,
		.next_in_level = level->first,
		.cell = cell_hash(index, bounds.left >> level->x_shift,
				  bounds.top >> level->y_shift),
		.level = index,
	};
	level->first = grid->nodes.count;
	level->count++;
	level->widest = MAX(level->widest, width);
	level->tallest = MAX(level->tallest, height);
	file_node(grid, grid->nodes.count);
	return true;
}

static bool overlap(struct se_bounds a, struct se_bounds b)
{
	return (a.left < b.right) & (b.left < a.right) & (a.top < b.bottom) & (b.top < a.bottom);
}

static uint32_t *search_chain(const struct se_body_grid *grid, const struct se_grid_level *level,
			      struct se_bounds bounds, uint32_t *found)
{
	for (uint32_t number = level->first; number;) {
		const struct se_grid_node *node = &grid->nodes.items[number - 1];

		if (overlap(node->bounds, bounds))
			*found++ = node->body;
		number = node->next_in_level;
	}
	return found;
}

/*
 * Whether a bucket is empty, a chain ends or a node overlaps is anyone's guess, so nothing branches
 * on it: each is written to a list, which then grows by 0 or 1.
 */
static uint32_t *search_cells(const struct se_body_grid *grid, uint32_t level,
			      struct se_bounds cells, struct se_bounds bounds, uint32_t *found)
{
	struct se_grid_visit *visits = grid->visits.items;
	size_t count = 0;

	for (int row = cells.top; row < cells.bottom; row++) {
		for (int column = cells.left; column < cells.right; column++) {
			uint32_t cell = cell_hash(level, column, row),
				 first = *bucket_of(grid, cell);

			visits[count] = (struct se_grid_visit){ first, cell };
			count += first != 0;
		}
	}
	while (count) {
		struct se_grid_visit *visit = &visits[count - 1];
		const struct se_grid_node *node = &grid->nodes.items[visit->node - 1];

		/* Other cells share the bucket, and are searched in their own turn. */
		*found = node->body;
		found += overlap(node->bounds, bounds) & (node->cell == visit->cell) &
			 (node->level == level);
		visit->node = node->next_in_bucket;
		count -= !visit->node;
	}
	return found;
}

size_t se_body_grid_find(const struct se_body_grid *grid, struct se_bounds bounds)
{
	uint32_t *found = grid->found.items;

	for (uint32_t index = 0; index < grid->levels.count; index++) {
		const struct se_grid_level *level = &grid->levels.items[index];
		struct se_bounds cells = {
			(int)(((int64_t)bounds.left - level->widest + 1) >> level->x_shift),
			(int)(((int64_t)bounds.top - level->tallest + 1) >> level->y_shift),
			((bounds.right - 1) >> level->x_shift) + 1,
			((bounds.bottom - 1) >> level->y_shift) + 1,
		};

		if ((int64_t)(cells.right - cells.left) * (cells.bottom - cells.top) >=
		    level->count)
			found = search_chain(grid, level, bounds, found);
		else
			found = search_cells(grid, index, cells, bounds, found);
	}
	return found - grid->found.items;
}

void se_body_grid_clear(struct se_body_grid *grid)
{
	grid->nodes.count = grid->levels.count = grid->buckets.count = 0;
}

void se_body_grid_release(struct se_body_grid *grid)
{
	free(grid->nodes.items);
	free(grid->levels.items);
	free(grid->buckets.items);
	free(grid->found.items);
	free(grid->visits.items);
}
