/* SPDX-License-Identifier: MIT */
#include "core/array.h"

#include <stdlib.h>
#include <string.h>

bool se_array_grow(void *items_address, size_t *capacity, size_t total, size_t item_size)
{
	size_t grown = MAX(MAX(total, 2 * *capacity), 8);
	void *items;

	memcpy(&items, items_address, sizeof(items));
	items = reallocarray(items, grown, item_size);
	if (!items)
		return false;
	memcpy(items_address, &items, sizeof(items));
	*capacity = grown;
	return true;
}
