/* SPDX-License-Identifier: MIT */
#include "heap.h"

#include "fixture.h"

static _Thread_local long allocations, blocks;

#ifdef __SANITIZE_ADDRESS__
#define REQUIRE_COUNTS() skip()
#else
#define REQUIRE_COUNTS()

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void __libc_free(void *memory);

void *malloc(size_t size)
{
	allocations++;
	blocks++;
	return __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
	allocations++;
	blocks++;
	return __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
	allocations++;
	blocks += !memory;
	return __libc_realloc(memory, size);
}

void free(void *memory)
{
	blocks -= memory != NULL;
	__libc_free(memory);
}
#endif

long heap_allocations(void)
{
	REQUIRE_COUNTS();
	return allocations;
}

long heap_blocks(void)
{
	REQUIRE_COUNTS();
	return blocks;
}
