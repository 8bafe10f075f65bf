/* SPDX-License-Identifier: MIT */
/* The budget in the frame's path: leaves sprites out of the draw list, and learns from the card. */
#ifndef SE_FRAME_BUDGET_H
#define SE_FRAME_BUDGET_H

#include "core/jobs.h"

/* How many frames a correction remembers. More than can be in flight. */
#define SE_BUDGET_HISTORY 16

/* The cost model errs differently on sprites and on the rest, so each is corrected apart. */
struct se_prediction {
	uint64_t frame;
	uint64_t sprites, rest;
};

/* The clocks of the latest frames. */
struct se_correction {
	uint64_t measured[SE_BUDGET_HISTORY], predicted[SE_BUDGET_HISTORY];
	unsigned int count;
};

struct se_frame_budget {
	se_budget wanted;
	se_load load;
	se_scheduler *scheduler;
	SE_ARRAY(se_claim) claims;
	SE_ARRAY(uint32_t) left_out_ids;

	struct se_prediction predictions[SE_BUDGET_HISTORY]; /* by frame */
	struct se_correction for_sprites, for_rest;
	double recent_clocks, recent_seconds; /* fading sums, whose ratio is the card's speed */
};

static inline bool se_budget_is_on(const struct se_frame_budget *budget)
{
	return budget->wanted.fps || budget->wanted.clocks;
}

/* Call on each whole draw list. One that does not end its frame is charged, and left as it is. */
void se_budget_apply(se_engine *se, bool ends_frame);

/* Call with what each frame cost, once the card has finished it. */
void se_budget_observe(se_engine *se, uint64_t frame, const struct se_frame_cost *cost);

/* The clocks that this frame may take. */
uint64_t se_budget_clocks(const se_engine *se);

/* What to multiply a prediction by: the worst that it has been lately. */
double se_correction_factor(const struct se_correction *correction);

void se_budget_release(struct se_frame_budget *budget);

#endif
