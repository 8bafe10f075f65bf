/* SPDX-License-Identifier: MIT */
/* Hands out ranges of an address space, lowest first. All zero is an empty space. */
#ifndef SE_RANGES_H
#define SE_RANGES_H

#include "core/array.h"

struct se_range {
	uint32_t start, size;
};

struct se_ranges {
	SE_ARRAY(struct se_range) holes; /* below top, in order, and never adjacent */
	uint32_t top; /* everything from here up is free */
	uint32_t used;
	size_t taken; /* ranges handed out */
};

/* False if the range would end above limit, or memory has run out. */
bool se_ranges_take(struct se_ranges *ranges, uint32_t size, uint32_t limit, uint32_t *start);
void se_ranges_give(struct se_ranges *ranges, struct se_range range);
void se_ranges_release(struct se_ranges *ranges);

#endif
