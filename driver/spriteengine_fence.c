// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Copyright The spriteengine authors */

#include <linux/module.h>

#include "spriteengine_engine.h"

static const struct {
	const char *name;
	int error;
} statuses[] = {
	[DRM_SPRITEENGINE_STATUS_DONE] = { "done", 0 },
	[DRM_SPRITEENGINE_STATUS_BOUNDS] = { "bounds", -EFAULT },
	[DRM_SPRITEENGINE_STATUS_WATCHDOG] = { "watchdog", -ETIME },
	[DRM_SPRITEENGINE_STATUS_BUS] = { "bus", -EIO },
	[DRM_SPRITEENGINE_STATUS_BAD_JOB] = { "bad job", -EIO },
	[DRM_SPRITEENGINE_STATUS_HUNG] = { "hung", -ETIMEDOUT },
	[DRM_SPRITEENGINE_STATUS_CANCELLED] = { "cancelled", -ENODEV },
};

const char *spriteengine_status_name(u32 status)
{
	return statuses[status].name;
}

static const char *spriteengine_fence_name(struct dma_fence *fence)
{
	return SPRITEENGINE_NAME;
}

static void spriteengine_fence_release(struct dma_fence *base)
{
	struct spriteengine_fence *fence = container_of(base, typeof(*fence), base);

	spriteengine_engine_put(fence->engine);
	dma_fence_free(base);
	module_put(THIS_MODULE);
}

static const struct dma_fence_ops spriteengine_fence_ops = {
	.get_driver_name = spriteengine_fence_name,
	.get_timeline_name = spriteengine_fence_name,
	.release = spriteengine_fence_release,
};

struct spriteengine_fence *spriteengine_fence_create(struct spriteengine_engine *engine,
						     u64 context, u64 seqno, u32 counter_count)
{
	struct spriteengine_fence *fence;

	fence = kzalloc(struct_size(fence, counters, counter_count), GFP_KERNEL_ACCOUNT);
	if (!fence)
		return NULL;

	/* A sync file can hold this long after the card is gone, and still call into both. */
	__module_get(THIS_MODULE);
	kref_get(&engine->ref);

	fence->engine = engine;
	fence->counter_count = counter_count;
	dma_fence_init(&fence->base, &spriteengine_fence_ops, &engine->fence_lock, context, seqno);
	return fence;
}

void spriteengine_fence_signal(struct spriteengine_fence *fence)
{
	int error = statuses[fence->outcome.status].error;

	if (error)
		dma_fence_set_error(&fence->base, error);
	dma_fence_signal(&fence->base);
}
