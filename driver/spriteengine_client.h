/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Copyright The spriteengine authors */
#ifndef SPRITEENGINE_CLIENT_H
#define SPRITEENGINE_CLIENT_H

#include <drm/drm_file.h>

#include "spriteengine_engine.h"

struct drm_printer;

/* What a file remembers of a job. */
struct spriteengine_record {
	struct dma_fence *finished; /* the scheduler's, which is the one that others see */
	struct spriteengine_fence *fence;
};

struct spriteengine_usage {
	u64 busy_ns;
	u64 clocks;
};

struct spriteengine_client {
	struct drm_sched_entity entity;
	u64 fence_context;

	/* Held from numbering a job to queueing it, so that the two orders agree. */
	struct mutex submit_lock;

	/* Guards the rest. Writers also hold submit_lock. */
	spinlock_t lock;
	u64 last_job;
	struct spriteengine_record records[DRM_SPRITEENGINE_KEPT_OUTCOMES];
	struct spriteengine_usage forgotten; /* by the jobs that have left the records */
};

int spriteengine_client_open(struct drm_device *drm, struct drm_file *file);
void spriteengine_client_close(struct drm_device *drm, struct drm_file *file);
void spriteengine_client_show_fdinfo(struct drm_printer *p, struct drm_file *file);
int spriteengine_client_lock_for_submit(struct spriteengine_client *client, bool may_wait);
void spriteengine_client_record(struct spriteengine_client *client, struct spriteengine_job *job);

int spriteengine_submit_ioctl(struct drm_device *drm, void *data, struct drm_file *file);
int spriteengine_outcome_ioctl(struct drm_device *drm, void *data, struct drm_file *file);

#endif
