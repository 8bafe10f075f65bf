/* SPDX-License-Identifier: MIT */
#include "core/engine.h"

#include <stdlib.h>
#include <string.h>

#define LINE_BYTES 32
#define GRAIN ((size_t)1 << 20)

/* Pixels can use the VRAM that nothing else does, less a little for the frames to come. */
static size_t most_capacity(const se_engine *se)
{
	size_t others = se->vram_used - se->store.buffer.size + 4 * GRAIN;
	size_t vram = MIN(se->device->card.vram_size, INT32_MAX);

	return vram > others ? (vram - others) / GRAIN * GRAIN : 0;
}

static bool resize_copy(se_engine *se)
{
	struct se_pixel_store *store = &se->store;
	size_t top = store->ranges.top;
	size_t capacity =
		MAX(MIN(roundup(top + top / 4 + 1, GRAIN), most_capacity(se)), roundup(top, GRAIN));
	uint8_t *copy = realloc(store->copy, MAX(capacity, GRAIN));

	if (!copy)
		return false;
	store->copy = copy;
	store->capacity = MAX(capacity, GRAIN);
	return true;
}

static bool take_range(se_engine *se, struct se_range *range, size_t limit)
{
	return se_ranges_take(&se->store.ranges, range->size, limit, &range->start);
}

void *se_store_take(se_engine *se, size_t size, struct se_range *out)
{
	struct se_pixel_store *store = &se->store;
	struct se_range range = { .size = roundup(size, LINE_BYTES) };

	if (!take_range(se, &range, store->capacity)) {
		/* After a change of level, the old one's room is only a frame away. */
		if (!LIST_EMPTY(&se->assets.retired) && !se->list.submitting)
			se_jobs_wait_for_all(se);
		if (!take_range(se, &range, MAX(most_capacity(se), store->capacity))) {
			se_fail(se, "out of VRAM: %zu KiB of pixels do not fit beside %u KiB",
				size >> 10, store->ranges.used >> 10);
			return NULL;
		}
	}
	if (store->ranges.top > store->capacity && !resize_copy(se)) {
		se_ranges_give(&store->ranges, range);
		se_fail_memory(se);
		return NULL;
	}
	*out = range;
	return store->copy + range.start;
}

void se_store_commit(se_engine *se, struct se_range range)
{
	struct se_pixel_store *store = &se->store;

	if (range.start + range.size <= store->buffer.size)
		memcpy((uint8_t *)store->buffer.map + range.start, store->copy + range.start,
		       range.size);
}

void se_store_give(se_engine *se, struct se_range *range)
{
	if (range->size)
		se_ranges_give(&se->store.ranges, *range);
	range->size = 0;
}

void se_store_retire(se_engine *se, struct se_range *range)
{
	struct se_stale_range *stale;

	if (!range->size || se_last_batch(se) <= se->jobs.finished_batch) {
		se_store_give(se, range);
		return;
	}
	stale = SE_ARRAY_PUSH(se->store.stale);
	if (stale)
		*stale = (struct se_stale_range){ *range, se_last_batch(se) };
	else
		se_fail_memory(se);
	range->size = 0;
}

void se_store_collect(se_engine *se)
{
	struct se_pixel_store *store = &se->store;
	size_t kept = 0;

	for (size_t i = 0; i < store->stale.count; i++) {
		struct se_stale_range *stale = &store->stale.items[i];

		if (stale->last_batch <= se->jobs.finished_batch)
			se_store_give(se, &stale->range);
		else
			store->stale.items[kept++] = *stale;
	}
	store->stale.count = kept;
}

bool se_store_prepare(se_engine *se)
{
	struct se_pixel_store *store = &se->store;

	/* Shrinking after growth could restore the old size, and hide pixels never committed. */
	if (store->capacity == store->buffer.size && store->capacity > GRAIN &&
	    store->ranges.top < store->capacity / 4)
		resize_copy(se);
	if (store->capacity == store->buffer.size)
		return true;

	if (!se_jobs_wait_for_all(se))
		return false;
	se_buffer_destroy(se, &store->buffer);
	if (!se_buffer_create(se, &store->buffer, DRM_SPRITEENGINE_TYPE_IMAGE, store->capacity))
		return false;
	memcpy(store->buffer.map, store->copy, store->ranges.top);
	return true;
}

void se_store_release(se_engine *se)
{
	se_buffer_destroy(se, &se->store.buffer);
	se_ranges_release(&se->store.ranges);
	free(se->store.stale.items);
	free(se->store.copy);
}
