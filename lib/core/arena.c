/* SPDX-License-Identifier: MIT */
#include "core/arena.h"

#include "core/error.h"

#include <stdlib.h>
#include <string.h>

/* AddressSanitizer sees an overrun only where each thing is a block of its own. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define BLOCK_BYTES 0
#else
#define BLOCK_BYTES 32768
#endif

void *se_arena_adopt(struct se_arena *arena, void *block)
{
	void **place;

	if (!block)
		return NULL;
	place = SE_ARRAY_PUSH(arena->blocks);
	if (place)
		return *place = block;
	free(block);
	se_fail_memory(arena->se);
	return NULL;
}

void *se_arena_take(struct se_arena *arena, size_t count, size_t size)
{
	size_t bytes;

	if (count + 1 > BLOCK_BYTES / 8 / size)
		return se_arena_adopt(arena, se_allocate(arena->se, count, size));
	bytes = roundup(MAX(count * size, 1), sizeof(double));
	if (bytes > arena->left) {
		arena->left = 0;
		arena->next = se_arena_adopt(arena, se_allocate(arena->se, BLOCK_BYTES, 1));
		if (!arena->next)
			return NULL;
		arena->left = BLOCK_BYTES;
	}
	arena->left -= bytes;
	arena->next += bytes;
	return arena->next - bytes;
}

char *se_arena_copy(struct se_arena *arena, const char *text)
{
	size_t size = strlen(text) + 1;
	char *copy = se_arena_take(arena, size, 1);

	return copy ? memcpy(copy, text, size) : NULL;
}

void se_arena_leave(void *thing)
{
	(void)thing;
}

void se_arena_release(struct se_arena *arena)
{
	for (size_t i = 0; i < arena->blocks.count; i++)
		free(arena->blocks.items[i]);
	free(arena->blocks.items);
}
