/* SPDX-License-Identifier: MIT */
/* Finds the tile objects in a view, at a cost that follows their number and not the layer's. */
#include "map/map.h"

#include <stdlib.h>

struct leaf {
	uint64_t order;
	uint32_t place;
	struct se_extent box;
};

static int compare_top_down(const void *first, const void *second)
{
	const se_map_object *a = ((const struct se_placed_object *)first)->object;
	const se_map_object *b = ((const struct se_placed_object *)second)->object;

	return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a > b) - (a < b);
}

static int compare_leaves(const void *first, const void *second)
{
	const struct leaf *a = first, *b = second;

	return (a->order > b->order) - (a->order < b->order);
}

/* Interleaves the bits of x and y, so that sorting puts neighbours together. */
static uint64_t z_order(struct se_extent box)
{
	uint32_t x = (uint32_t)(SE_CLAMP(box.left, INT32_MIN, INT32_MAX) - INT32_MIN);
	uint32_t y = (uint32_t)(SE_CLAMP(box.top, INT32_MIN, INT32_MAX) - INT32_MIN);
	uint64_t order = 0;

	for (int bit = 31; bit >= 0; bit--)
		order = order << 2 | (y >> bit & 1) << 1 | (x >> bit & 1);
	return order;
}

static bool build_tree(se_map *map, struct se_object_layer *objects)
{
	uint32_t count = objects->count;
	struct leaf *leaves = se_allocate(map->asset.se, count, sizeof(*leaves));

	if (!leaves)
		return false;
	for (uint32_t i = 0; i < count; i++) {
		struct se_placed_object placed = objects->placed[i];
		struct se_matrix matrix = se_tile_as_object(map, placed.tile, placed.object);
		struct se_extent box = se_tile_extent(placed.tile, &matrix);

		leaves[i] = (struct leaf){ z_order(box), i, box };
	}
	qsort(leaves, count, sizeof(*leaves), compare_leaves);
	for (uint32_t i = 0; i < count; i++) {
		objects->leaves[i] = leaves[i].place;
		objects->boxes[count + i] = leaves[i].box;
	}
	for (size_t i = count - 1; i > 0; i--)
		objects->boxes[i] =
			se_extent_union(objects->boxes[2 * i], objects->boxes[2 * i + 1]);
	free(leaves);
	return true;
}

bool se_objects_index(struct se_loaded_layer *layer)
{
	struct se_object_layer *objects = &layer->objects;
	const se_map_object *all = layer->public.objects;
	struct se_arena *arena = &layer->map->arena;
	size_t count = 0;

	for (int i = 0; i < layer->public.object_count; i++)
		count += all[i].shape == SE_SHAPE_TILE;
	if (!count)
		return true;
	objects->placed = se_arena_take(arena, count, sizeof(*objects->placed));
	objects->leaves = se_arena_take(arena, count, sizeof(*objects->leaves));
	objects->in_view = se_arena_take(arena, count, sizeof(*objects->in_view));
	objects->boxes = se_arena_take(arena, 2 * count, sizeof(*objects->boxes));
	if (!objects->placed || !objects->leaves || !objects->in_view || !objects->boxes)
		return false;

	for (int i = 0; i < layer->public.object_count; i++)
		if (all[i].shape == SE_SHAPE_TILE)
			objects->placed[objects->count++] =
				(struct se_placed_object){ &all[i],
							   se_tile_of(layer->map, all[i].gid) };
	if (objects->top_down)
		qsort(objects->placed, count, sizeof(*objects->placed), compare_top_down);
	return build_tree(layer->map, objects);
}

static uint32_t collect(struct se_object_layer *objects, const struct se_extent *view, size_t node,
			uint32_t found)
{
	const struct se_extent *box = &objects->boxes[node];

	if (!(box->left < view->right && box->right > view->left && box->top < view->bottom &&
	      box->bottom > view->top))
		return found;
	if (node < objects->count)
		return collect(objects, view, 2 * node + 1,
			       collect(objects, view, 2 * node, found));
	objects->in_view[found] = objects->leaves[node - objects->count];
	return found + 1;
}

/* Shell's sort, since qsort() allocates and this runs every frame. */
static void sort_places(uint32_t *places, uint32_t count)
{
	for (uint32_t gap = count; gap > 1;) {
		gap = gap / 3 + 1;
		for (uint32_t i = gap; i < count; i++) {
			uint32_t place = places[i], at = i;

			for (; at >= gap && places[at - gap] > place; at -= gap)
				places[at] = places[at - gap];
			places[at] = place;
		}
	}
}

uint32_t se_objects_in(struct se_object_layer *objects, struct se_extent view)
{
	uint32_t found = objects->count ? collect(objects, &view, 1, 0) : 0;

	sort_places(objects->in_view, found);
	return found;
}
