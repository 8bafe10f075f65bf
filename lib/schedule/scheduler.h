/* SPDX-License-Identifier: MIT */
/* One queue, and the memory that each model plans in. */
#ifndef SE_SCHEDULER_H
#define SE_SCHEDULER_H

#include "schedule/turns.h"

#include <spriteengine.h>

#define SE_NO_SCHEDULER "there is no scheduler"
#define SE_NO_MEMORY "out of memory"

/* The sprites on a channel, linked top down through the scheduler's below. */
struct se_channel {
	size_t first;
	int count;
};

struct se_scheduler {
	struct se_turns turns;

	SE_ARRAY(uint64_t) costs; /* beside the waiters */
	SE_ARRAY(bool) drawn;

	SE_ARRAY(struct se_channel) channels;
	SE_ARRAY(size_t) below, candidates;
	SE_ARRAY(se_showing_lines) shown;
	SE_ARRAY(se_stretch) stretches;
	SE_ARRAY(se_channel_list) lists;

	/* For se_draw_channels(). */
	SE_ARRAY(se_channel_sprite) outlines;
	SE_ARRAY(size_t) record_ends;
};

/* Writes out the channels' placed sprites as draw, move and sleep lines. Room is reserved. */
void se_channels_write_lists(se_scheduler *scheduler, const se_channel_sprite *sprites,
			     se_channel_rules rules);

/* The blank lines that a channel needs between two sprites. */
static inline int64_t se_move_lines(int from_x, int to_x, int step)
{
	int64_t distance = (int64_t)MAX(from_x, to_x) - MIN(from_x, to_x);

	return step == 1 ? distance : howmany(distance, (int64_t)step);
}

#endif
