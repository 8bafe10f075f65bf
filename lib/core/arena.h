/* SPDX-License-Identifier: MIT */
/* Memory for many small things that are all freed together. */
#ifndef SE_ARENA_H
#define SE_ARENA_H

#include "core/array.h"

#include <spriteengine.h>

/* Set se; the rest starts as zero. */
struct se_arena {
	se_engine *se;
	SE_ARRAY(void *) blocks;
	char *next;
	size_t left;
};

/* These record an error and return NULL when memory runs out. What is taken is zeroed. */
void *se_arena_take(struct se_arena *arena, size_t count, size_t size);
char *se_arena_copy(struct se_arena *arena, const char *text);

/* Takes over a block from malloc(), even on failure. NULL passes through. */
void *se_arena_adopt(struct se_arena *arena, void *block);

/* Does nothing: for tdestroy() on a tree of things in an arena. */
void se_arena_leave(void *thing);

void se_arena_release(struct se_arena *arena);

#endif
