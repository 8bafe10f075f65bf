/* SPDX-License-Identifier: MIT */
/* Counts what the calling thread takes from malloc(). Under a sanitizer these skip the test. */
#ifndef TESTS_LIB_HEAP_H
#define TESTS_LIB_HEAP_H

long heap_allocations(void);

/* Allocated and not yet freed. */
long heap_blocks(void);

#endif
