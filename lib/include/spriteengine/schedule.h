/* SPDX-License-Identifier: MIT */
/*
 * Drawing lists: sharing too little hardware fairly among too many sprites.
 * Include <spriteengine.h>. Turns follow a sprite's id. One without is known by its place among
 * those without, so it is treated fairly only while they keep their order.
 */
#ifndef SPRITEENGINE_SCHEDULE_H
#define SPRITEENGINE_SCHEDULE_H

/* The engine's budget. Give a frame rate, a number of clocks, or both for the lesser. */
typedef struct se_budget {
	int fps; /* at the speed that the card is measured to have */
	uint64_t clocks;
} se_budget;

/*
 * From this frame on, sprites that do not fit take turns. All zero, the default, draws everything.
 * Layers, fills, boxes, text, pinned sprites and whatever goes into a canvas are always drawn.
 */
void se_set_budget(se_engine *se, se_budget budget);

/* All in engine clocks. Everything but the budget is a prediction. */
typedef struct se_load {
	uint64_t budget;
	uint64_t wanted; /* by the whole frame */
	uint64_t used; /* by what was drawn */
	bool over; /* what had to be drawn was more than the budget */
	size_t left_out;
	const uint32_t *left_out_ids; /* one for each sprite, in order of drawing */
} se_load;

/* Of the frame presented last, and good until the next; all zero if it had no budget. */
se_load se_frame_load(const se_engine *se);

/*
 * The scheduler alone, which needs no engine. It remembers whose turn it is: call it once a frame.
 * A plan points into its scheduler, and is good until the next call.
 */
typedef struct se_scheduler se_scheduler;

se_scheduler *se_scheduler_create(void);
void se_scheduler_free(se_scheduler *scheduler);

/* A sprite that is away for up to this many frames keeps its place in the queue. */
#define SE_TURN_MEMORY 8

/* Claims with one id are parts of one character, and come and go together. */
typedef struct se_claim {
	uint32_t id;
	uint32_t cost;
	bool pinned; /* this and the other parts are always drawn */
	bool with_previous; /* a part of the claim before, whatever its id */
} se_claim;

typedef struct se_budget_plan {
	const char *error; /* if not NULL, the rest is zero */
	const bool *drawn; /* for each claim */
	size_t left_out;
	uint64_t wanted, used;
	bool over; /* the pinned claims and the longest waiter cost more than the budget */
} se_budget_plan;

se_budget_plan se_schedule_budget(se_scheduler *scheduler, const se_claim *claims, size_t count,
				  uint64_t budget);

#define SE_MAX_CHANNELS 1024

/* Channels each show one sprite at a time, down the screen, and move sideways on blank lines. */
typedef struct se_channel_rules {
	int channels; /* 2 if omitted */
	int sprites_per_channel; /* 5 if omitted */
	int step; /* pixels that a channel moves in one line; 1 if omitted */
	int lines; /* of the screen; 192 if omitted */
	uint64_t work_cap; /* the most times a sprite is judged against a slot; no cap if omitted */
} se_channel_rules;

typedef struct se_channel_sprite {
	uint32_t id;
	int x, y, height;
	bool player; /* if several on screen say so, the first */
} se_channel_sprite;

typedef enum se_stretch_kind {
	SE_STRETCH_SLEEP,
	SE_STRETCH_MOVE,
	SE_STRETCH_DRAW,
} se_stretch_kind;

/* Lines on which a channel does one thing. */
typedef struct se_stretch {
	se_stretch_kind kind;
	int top, lines;
	int x; /* where the channel is at the end */
	size_t sprite; /* DRAW: its index; the first row shown is top less its y */
	uint32_t id; /* DRAW */
} se_stretch;

/* Covers every line of the screen, top down. */
typedef struct se_channel_list {
	const se_stretch *stretches;
	size_t count;
} se_channel_list;

/* The lines on which a sprite shows: none if it was left out. */
typedef struct se_showing_lines {
	int channel, top, lines;
} se_showing_lines;

#define SE_NO_SPRITE SIZE_MAX

typedef struct se_channel_plan {
	const char *error; /* if not NULL, the rest is zero */
	int channels;
	const se_channel_list *lists; /* for each channel */
	const se_showing_lines *shown; /* for each sprite */
	size_t first_chance; /* the sprite whose turn it was, or SE_NO_SPRITE */
	uint64_t steps;
	bool capped; /* the cheaper fill was used */
} se_channel_plan;

se_channel_plan se_schedule_channels(se_scheduler *scheduler, const se_channel_sprite *sprites,
				     size_t count, se_channel_rules rules);

/*
 * Schedules sprites on channels and draws the lines that they get, in the order given. The player
 * is the first pinned one. The lines are those of the view's clip, whatever the rules say.
 */
se_channel_plan se_draw_channels(se_engine *se, se_scheduler *scheduler, const se_sprite *sprites,
				 size_t count, se_channel_rules rules);

#endif
