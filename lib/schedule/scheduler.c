/* SPDX-License-Identifier: MIT */
#include "schedule/scheduler.h"

#include <stdlib.h>

se_scheduler *se_scheduler_create(void)
{
	return calloc(1, sizeof(se_scheduler));
}

void se_scheduler_free(se_scheduler *scheduler)
{
	if (!scheduler)
		return;
	se_turns_release(&scheduler->turns);
	free(scheduler->costs.items);
	free(scheduler->drawn.items);
	free(scheduler->channels.items);
	free(scheduler->below.items);
	free(scheduler->candidates.items);
	free(scheduler->shown.items);
	free(scheduler->stretches.items);
	free(scheduler->lists.items);
	free(scheduler->outlines.items);
	free(scheduler->record_ends.items);
	free(scheduler);
}
