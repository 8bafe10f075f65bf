/* SPDX-License-Identifier: MIT */
/* The state of the controls, and the tape that records or replays their changes. */
#ifndef SE_INPUT_H
#define SE_INPUT_H

#include "backend.h"
#include "core/array.h"
#include "input/controls.h"

#include <stdio.h>

struct se_tape_event {
	uint64_t frame;
	int control, value;
};

struct se_tape {
	FILE *recording;
	char *recording_path;

	bool replaying;
	SE_ARRAY(struct se_tape_event) events;
	size_t played;
};

struct se_input {
	int values[SE_CONTROL_COUNT];
	bool pressed[SE_CONTROL_COUNT], released[SE_CONTROL_COUNT]; /* in this frame */
	bool ctrl_held[2]; /* by the player, even during a replay */
	struct se_tape tape;
};

/* Reads the controls. Returns the frame's ticks, which a replay decides instead of the caller. */
int se_input_begin_frame(se_engine *se, int ticks);

/* Either path may be NULL. */
bool se_tape_open(se_engine *se, const char *record_path, const char *replay_path);
void se_tape_close(se_engine *se);

void se_tape_record(se_engine *se, int control, int value);
void se_tape_flush(se_engine *se);
void se_tape_play(se_engine *se, const struct se_listener *listener);

#endif
