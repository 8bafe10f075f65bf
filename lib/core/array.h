/* SPDX-License-Identifier: MIT */
/* Growable arrays, and the small arithmetic that everything here needs. */
#ifndef SE_ARRAY_H
#define SE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/param.h>

#define SE_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define SE_CLAMP(value, least, most) MAX(least, MIN(value, most))

/* All zero is an empty array. Free its items when done. */
#define SE_ARRAY(type)                  \
	struct {                        \
		type *items;            \
		size_t count, capacity; \
	}

/* Makes room for this many items in all. False if memory has run out. */
#define SE_ARRAY_RESERVE(array, total)                                     \
	((total) <= (array).capacity ||                                    \
	 se_array_grow(&(array).items, &(array).capacity, (size_t)(total), \
		       sizeof(__typeof__(*(array).items))))

/* Gives the address of a new, uninitialised last item, or NULL. */
#define SE_ARRAY_PUSH(array) \
	(SE_ARRAY_RESERVE(array, (array).count + 1) ? &(array).items[(array).count++] : NULL)

bool se_array_grow(void *items_address, size_t *capacity, size_t total, size_t item_size);

#endif
