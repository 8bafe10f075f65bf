/* SPDX-License-Identifier: MIT */
/* The oracle: docs/card.md in plain C, a pixel at a time. It shares nothing with the RTL. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "spriteengine_hw.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define REFERENCE_SLOTS (SE_HW_SLOT_TRANSFORMS + 1)

/* How far into a buffer the engine has to reach, and how far it is allowed to. */
struct reference_reach {
	uint64_t must, may;
};

struct reference_outcome {
	/* The job cannot end without a fault. */
	bool must_fault;

	/* A bit for each enum se_hw_cause that the job may end with, NONE included. */
	uint32_t causes;

	/* A sprite shows in rows that its extent leaves out, so the picture is not defined. */
	bool picture_is_open;

	/* JOB and TARGET are kept under pass 0. */
	struct reference_reach reach[SE_HW_MAX_PASSES][REFERENCE_SLOTS];
};

/*
 * Works out how the job in this buffer ends, and its picture, width x height pixels without
 * padding. VRAM is only read. The picture has meaning if the job ends without a fault.
 */
void reference_render(const uint8_t *vram, size_t vram_bytes, struct se_hw_buffer job,
		      uint32_t *picture, struct reference_outcome *outcome);

/* The buffer of a pass for a slot from IMAGE up. */
struct se_hw_buffer *reference_pass_buffer(struct se_hw_pass *pass, enum se_hw_slot slot);

uint32_t reference_tint(uint32_t colour, uint32_t tint);
uint32_t reference_blend(uint32_t mode, uint32_t source, uint32_t target);

#endif
