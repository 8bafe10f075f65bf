// SPDX-License-Identifier: MIT
/*
 * A 32-bit client of every ioctl, on the render node that is its standard input. It uses no C
 * library, so that building it needs no 32-bit packages. Its exit status is the step that failed.
 */
#include <asm/unistd_32.h>
#include <stdint.h>

#include "spriteengine_drm.h"

_Static_assert(sizeof(void *) == 4, "not a 32-bit build");

#define COLOUR 0xff123456u

static long call(long number, long a, long b, long c)
{
	__asm__ volatile("int $0x80" : "+a"(number) : "b"(a), "c"(b), "d"(c) : "memory");
	return number;
}

static long card(unsigned long request, void *argument)
{
	return call(__NR_ioctl, 0, (long)request, (long)argument);
}

/* The offset needs more than 32 bits, so this is mmap2: read and write, shared, file 0. */
static uint32_t *map_page(uint64_t offset)
{
	long result = __NR_mmap2;
	long rest[] = { 1, (long)(offset / 4096) };

	__asm__ volatile("push %%ebp; mov 4(%%esi), %%ebp; mov (%%esi), %%esi; int $0x80; pop %%ebp"
			 : "+a"(result), "+S"((long){ (long)rest })
			 : "b"(0), "c"(4096), "d"(3), "D"(0)
			 : "memory");
	return (unsigned long)result > -4096UL ? 0 : (uint32_t *)result;
}

static int draw(void)
{
	static struct drm_spriteengine_query query;
	static struct drm_spriteengine_create create = { .size = 4096,
							 .type = DRM_SPRITEENGINE_TYPE_TARGET };
	static struct drm_spriteengine_mmap_offset where;
	static struct drm_spriteengine_pass passes[2] = {
		[1] = { .tint = COLOUR, .clip_right = 8, .clip_bottom = 8 }
	};
	static struct drm_spriteengine_counters counters[3];
	static struct drm_spriteengine_submit job = {
		.width = 8,
		.height = 8,
		.pitch = 32,
		.flags = DRM_SPRITEENGINE_SUBMIT_PASS_COUNTERS,
		.pass_count = 2,
		.pass_size = sizeof(passes[0]),
	};
	static struct drm_spriteengine_get_outcome get = { .deadline_ns = INT64_MAX,
							   .counter_count = 3 };
	uint32_t *pixels;

	if (card(DRM_IOCTL_SPRITEENGINE_QUERY, &query) || query.watchdog_clocks != 1 << 24)
		return 1;
	if (card(DRM_IOCTL_SPRITEENGINE_CREATE, &create))
		return 2;
	where.handle = job.target.handle = create.handle;
	if (card(DRM_IOCTL_SPRITEENGINE_MMAP_OFFSET, &where))
		return 3;
	job.passes = (uintptr_t)passes;
	if (card(DRM_IOCTL_SPRITEENGINE_SUBMIT, &job))
		return 4;
	get.job = job.job;
	get.counters = (uintptr_t)counters;
	if (card(DRM_IOCTL_SPRITEENGINE_OUTCOME, &get) || get.outcome.status || !counters[2].clocks)
		return 5;
	pixels = map_page(where.offset);
	return pixels && pixels[63] == COLOUR && !pixels[64] ? 0 : 6;
}

void start(void);

void start(void)
{
	call(__NR_exit, draw(), 0, 0);
}
