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

/* Cells of a row are neighbours in memory. */
static uint32_t *bucket_of(const struct se_body_grid *grid, uint32_t level, int column, int row)
{
	uint32_t row_start = ((uint64_t)level << 32 | (uint32_t)row) * 0x9e3779b97f4a7c15u >> 32;

	return &grid->buckets.items[(row_start + column) & (grid->buckets.count - 1)];
}

static void file_node(struct se_body_grid *grid, uint32_t number)
{
	struct se_grid_node *node = &grid->nodes.items[number - 1];
	const struct se_grid_level *level = &grid->levels.items[node->level];
	uint32_t *bucket = bucket_of(grid, node->level, node->bounds.left >> level->x_shift,
				     node->bounds.top >> level->y_shift);

	node->next_in_bucket = *bucket;
	*bucket = number;
}

bool se_body_grid_reserve(struct se_body_grid *grid, size_t total)
{
	size_t buckets = MAX(grid->buckets.count, 16);

	while (buckets < total * BUCKETS_PER_NODE)
		buckets *= 2;
	if (!SE_ARRAY_RESERVE(grid->nodes, total) || !SE_ARRAY_RESERVE(grid->found, total) ||
	    !SE_ARRAY_RESERVE(grid->buckets, buckets))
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

	if (!level)
		return false;
	grid->nodes.items[grid->nodes.count++] = (struct se_grid_node){
		.bounds = bounds,
		.body = body,
		.next_in_level = level->first,
		.level = level - grid->levels.items,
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

static uint32_t *search_cell(const struct se_body_grid *grid, uint32_t index, int column, int row,
			     struct se_bounds bounds, uint32_t *found)
{
	const struct se_grid_level *level = &grid->levels.items[index];

	for (uint32_t number = *bucket_of(grid, index, column, row); number;) {
		const struct se_grid_node *node = &grid->nodes.items[number - 1];

		/* Other cells share the bucket, and are searched in their own turn. */
		if (overlap(node->bounds, bounds) && node->level == index &&
		    node->bounds.left >> level->x_shift == column &&
		    node->bounds.top >> level->y_shift == row)
			*found++ = node->body;
		number = node->next_in_bucket;
	}
	return found;
}

size_t se_body_grid_find(const struct se_body_grid *grid, struct se_bounds bounds)
{
	uint32_t *found = grid->found.items;

	for (uint32_t index = 0; index < grid->levels.count; index++) {
		const struct se_grid_level *level = &grid->levels.items[index];
		int left = (int)(((int64_t)bounds.left - level->widest + 1) >> level->x_shift);
		int top = (int)(((int64_t)bounds.top - level->tallest + 1) >> level->y_shift);
		int right = (bounds.right - 1) >> level->x_shift;
		int bottom = (bounds.bottom - 1) >> level->y_shift;

		if ((int64_t)(right - left + 1) * (bottom - top + 1) >= level->count) {
			found = search_chain(grid, level, bounds, found);
			continue;
		}
		for (int row = top; row <= bottom; row++)
			for (int column = left; column <= right; column++)
				found = search_cell(grid, index, column, row, bounds, found);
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
}
