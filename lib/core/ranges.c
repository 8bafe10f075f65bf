/* SPDX-License-Identifier: MIT */
#include "core/ranges.h"

#include <stdlib.h>
#include <string.h>

static void remove_hole(struct se_ranges *ranges, size_t at)
{
	struct se_range *hole = &ranges->holes.items[at];

	memmove(hole, hole + 1, (--ranges->holes.count - at) * sizeof(*hole));
}

static bool take_from_hole(struct se_ranges *ranges, uint32_t size, uint32_t *start)
{
	for (size_t i = 0; i < ranges->holes.count; i++) {
		struct se_range *hole = &ranges->holes.items[i];

		if (hole->size < size)
			continue;
		*start = hole->start;
		hole->start += size;
		hole->size -= size;
		if (!hole->size)
			remove_hole(ranges, i);
		return true;
	}
	return false;
}

bool se_ranges_take(struct se_ranges *ranges, uint32_t size, uint32_t limit, uint32_t *start)
{
	/* There is never more than a hole for each range, so giving one back cannot fail. */
	if (!SE_ARRAY_RESERVE(ranges->holes, ranges->taken + 1))
		return false;

	if (!take_from_hole(ranges, size, start)) {
		if ((uint64_t)ranges->top + size > limit)
			return false;
		*start = ranges->top;
		ranges->top += size;
	}
	ranges->used += size;
	ranges->taken++;
	return true;
}

static size_t holes_below(const struct se_ranges *ranges, uint32_t start)
{
	size_t low = 0, high = ranges->holes.count;

	while (low < high) {
		size_t middle = (low + high) / 2;

		if (ranges->holes.items[middle].start < start)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

void se_ranges_give(struct se_ranges *ranges, struct se_range range)
{
	struct se_range *holes = ranges->holes.items;
	size_t at = holes_below(ranges, range.start);

	ranges->used -= range.size;
	ranges->taken--;

	if (at < ranges->holes.count && holes[at].start == range.start + range.size) {
		range.size += holes[at].size;
		remove_hole(ranges, at);
	}
	if (at && holes[at - 1].start + holes[at - 1].size == range.start) {
		at--;
		range = (struct se_range){ holes[at].start, holes[at].size + range.size };
		remove_hole(ranges, at);
	}
	if (range.start + range.size == ranges->top) {
		ranges->top = range.start;
		return;
	}
	memmove(&holes[at + 1], &holes[at], (ranges->holes.count++ - at) * sizeof(*holes));
	holes[at] = range;
}

void se_ranges_release(struct se_ranges *ranges)
{
	free(ranges->holes.items);
}
