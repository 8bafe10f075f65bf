/* SPDX-License-Identifier: MIT */
/*
 * Simulated engines on one VRAM, one for each core, which share out the rows of each job. Jobs are
 * numbered from 1, and draw what they would on a single engine.
 */
#ifndef SE_DESKTOP_ENGINES_H
#define SE_DESKTOP_ENGINES_H

#include "backend.h"

#include <spriteengine_job.h>

#define SE_MAX_WORKERS 12
#define SE_ENGINE_JOB_BYTES 0x8000u

/* The start of VRAM, where each engine has its job. */
#define SE_ENGINES_VRAM_BYTES ((SE_MAX_WORKERS + 1) * SE_ENGINE_JOB_BYTES)

struct se_engines;

/* Returns NULL with errno set. Describes the card, apart from its VRAM. */
struct se_engines *se_engines_create(uint8_t *vram, size_t vram_bytes,
				     struct drm_spriteengine_query *card);
void se_engines_destroy(struct se_engines *engines);

/* Room for the next job. The job SE_TRACKED_JOBS before it must have been waited for. */
struct se_encoded_job *se_engines_next_job(struct se_engines *engines);

/* A job whose passes are counted is not shared out, so its counters are exactly a card's. */
uint64_t se_engines_start(struct se_engines *engines, bool count_passes);

/* Waits for the jobs before it too. Either result may be NULL. */
void se_engines_wait(struct se_engines *engines, uint64_t number,
		     struct drm_spriteengine_outcome *outcome,
		     struct drm_spriteengine_counters *counters);

#endif
