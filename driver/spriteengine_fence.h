/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Copyright The spriteengine authors */
#ifndef SPRITEENGINE_FENCE_H
#define SPRITEENGINE_FENCE_H

#include <linux/dma-fence.h>

#include "spriteengine_drm.h"

struct spriteengine_engine;

/* Signalled when the engine is done with a job. The rest is fixed from then on. */
struct spriteengine_fence {
	struct dma_fence base;
	struct spriteengine_engine *engine;
	struct drm_spriteengine_outcome outcome;
	u32 counter_count;
	struct drm_spriteengine_counters counters[] __counted_by(counter_count);
};

struct spriteengine_fence *spriteengine_fence_create(struct spriteengine_engine *engine,
						     u64 context, u64 seqno, u32 counter_count);
void spriteengine_fence_signal(struct spriteengine_fence *fence);
const char *spriteengine_status_name(u32 status);

#endif
