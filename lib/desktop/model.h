/* SPDX-License-Identifier: MIT */
/* The card in this process: VRAM, and a thread that feeds jobs to the RTL as the driver would. */
#ifndef SE_MODEL_H
#define SE_MODEL_H

#include "backend.h"

struct se_model;

/* Returns NULL with errno set. */
struct se_model *se_model_create(struct drm_spriteengine_query *card);
void se_model_destroy(struct se_model *model);

/* As in struct se_device_ops. */
int se_model_create_buffer(struct se_model *model, uint32_t type, uint32_t size,
			   struct se_buffer *buffer);
void se_model_destroy_buffer(struct se_model *model, const struct se_buffer *buffer);
int se_model_submit(struct se_model *model, struct drm_spriteengine_submit *submit,
		    const struct drm_spriteengine_pass *passes, char *reason);
void se_model_wait(struct se_model *model, uint64_t job, struct drm_spriteengine_outcome *outcome,
		   struct drm_spriteengine_counters *counters);

#endif
