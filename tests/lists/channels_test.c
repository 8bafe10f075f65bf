/* SPDX-License-Identifier: MIT */
/* The channel model, with no engine. */
#include "channel_checker.h"
#include "shuffle.h"

#define PLAYER 1

static const se_channel_rules usual = { 2, 5, 1, MOST_LINES, 0 };

static se_channel_rules roll_rules(int least_channels)
{
	se_channel_rules rules = { .channels = roll(least_channels, MOST_CHANNELS) };

	rules.sprites_per_channel = roll(1, 6);
	rules.step = roll(0, 1) ? 1 : roll(2, 15);
	rules.lines = roll(20, MOST_LINES);
	return rules;
}

/* On screen, if only by a line. */
static void move(se_channel_sprite *sprite, int lines, int spread)
{
	sprite->x = roll(-spread, spread);
	sprite->height = roll(1, 40);
	sprite->y = roll(1 - sprite->height, lines - 1);
}

static struct screenful roll_screen(se_channel_rules rules, int count)
{
	struct screenful screen = { .rules = rules, .count = count };
	int spread = roll(0, 80);

	for (int i = 0; i < count; i++) {
		screen.sprites[i] = (se_channel_sprite){ .id = 1 + i, .player = 1 + i == PLAYER };
		move(&screen.sprites[i], rules.lines, spread);
	}
	return screen;
}

static se_channel_plan schedule(se_scheduler *scheduler, const struct screenful *screen)
{
	se_channel_plan plan =
		se_schedule_channels(scheduler, screen->sprites, screen->count, screen->rules);

	assert_legal(screen, plan);
	return plan;
}

static bool is_whole(const struct screenful *screen, se_channel_plan plan, int sprite)
{
	return plan.shown[sprite].lines == lines_on_screen(screen, sprite);
}

static void moves_cost_lines_on_both_sides(void **state)
{
	const se_channel_sprite sprites[] = {
		{ .id = 7, .x = 50, .y = 10, .height = 10, .player = true },
		{ .id = 8, .x = 40, .y = 60, .height = 8 },
		{ .id = 9, .x = 57, .y = 20, .height = 40 },
	};
	static const int list[][4] = {
		{ SE_STRETCH_SLEEP, 0, 10, 50 },   { SE_STRETCH_DRAW, 10, 10, 50 },
		{ SE_STRETCH_MOVE, 20, 7, 57 },	   { SE_STRETCH_DRAW, 27, 16, 57 },
		{ SE_STRETCH_MOVE, 43, 17, 40 },   { SE_STRETCH_DRAW, 60, 8, 40 },
		{ SE_STRETCH_SLEEP, 68, 124, 40 },
	};
	se_scheduler *scheduler = se_scheduler_create();
	se_channel_plan plan = se_schedule_channels(scheduler, sprites, 3, (se_channel_rules){ 0 });

	assert_int_equal(plan.channels, 2);
	assert_int_equal(plan.first_chance, 1);
	assert_int_equal(plan.lists[0].count, COUNT_OF(list));
	for (size_t i = 0; i < COUNT_OF(list); i++) {
		se_stretch got = plan.lists[0].stretches[i];

		assert_memory_equal(((int[]){ got.kind, got.top, got.lines, got.x }), list[i],
				    sizeof(list[i]));
	}
	assert_int_equal(plan.lists[1].count, 1);
	se_scheduler_free(scheduler);
}

static void two_channels_show_ten_sprites_at_most(void **state)
{
	se_channel_sprite sprites[12];
	se_scheduler *scheduler = se_scheduler_create();
	se_channel_plan plan;

	for (int i = 0; i < 12; i++)
		sprites[i] = (se_channel_sprite){ .y = 8 * i, .height = 8 };
	plan = se_schedule_channels(scheduler, sprites, 12, (se_channel_rules){ 0 });
	for (int i = 0; i < 12; i++)
		assert_int_equal(plan.shown[i].lines, i < 10 ? 8 : 0);
	se_scheduler_free(scheduler);
}

static void plans_equal_the_rules_played_out_line_by_line(void **state)
{
	se_scheduler *scheduler = se_scheduler_create();

	for (int round = 0; round < 2000; round++) {
		se_channel_rules rules = round % 2 ? usual : roll_rules(1);
		struct screenful screen = roll_screen(rules, roll(0, MOST_SPRITES));
		se_channel_plan plan;

		/* Some are off screen, empty, unnamed, or repeat an id or the claim to be the
		 * player. */
		for (int i = 0; i < screen.count; i++) {
			screen.sprites[i].y += roll(0, 9) ? 0 : roll(-200, 200);
			screen.sprites[i].height *= roll(0, 19) ? 1 : roll(-1, 0);
			screen.sprites[i].id /= roll(1, 3);
			screen.sprites[i].player |= !roll(0, 29);
		}
		SHUFFLE(screen.sprites, screen.count);
		plan = schedule(scheduler, &screen);
		assert_false(plan.capped);
		assert_best_fill(&screen, plan);
	}
	se_scheduler_free(scheduler);
}

static void eight_on_the_same_lines_are_each_whole_once_in_seven(void **state)
{
	struct screenful screen = { .rules = usual, .count = 8 };
	se_scheduler *scheduler = se_scheduler_create();

	for (int i = 0; i < 8; i++)
		screen.sprites[i] = (se_channel_sprite){ .x = 20 * i, 50, 16, .player = !i };
	for (int frame = 0; frame < 50; frame++) {
		se_channel_plan plan = schedule(scheduler, &screen);

		for (int i = 0; i < 8; i++)
			assert_int_equal(plan.shown[i].lines, !i || i == 1 + frame % 7 ? 16 : 0);
	}
	se_scheduler_free(scheduler);
}

static void each_is_whole_within_n_less_one_frames_under_any_cap(void **state)
{
	int capped = 0;

	for (int round = 0; round < 150; round++) {
		se_channel_rules rules = roll_rules(2);
		int count = roll(2, MOST_SPRITES), waited[MOST_SPRITES + 1] = { 0 };
		se_scheduler *scheduler = se_scheduler_create();

		rules.work_cap = round % 2 ? roll(1, 6 * count) : 0;
		for (int frame = 0; frame < 3 * count; frame++) {
			struct screenful screen = roll_screen(rules, count);
			se_channel_plan plan;

			/* Crowded onto the same lines, only the turn can save them. */
			for (int i = 0; round % 3 && i < count; i++)
				screen.sprites[i].y = 5;
			SHUFFLE(screen.sprites, count);
			plan = schedule(scheduler, &screen);
			capped += plan.capped;
			assert_true(!rules.work_cap || plan.steps <= rules.work_cap);
			for (int i = 0; i < count; i++) {
				uint32_t id = screen.sprites[i].id;

				waited[id] = is_whole(&screen, plan, i) ? 0 : waited[id] + 1;
				assert_in_range(waited[id], 0, id == PLAYER ? 0 : count - 2);
				assert_true(id != PLAYER || !plan.shown[i].channel);
			}
		}
		se_scheduler_free(scheduler);
	}
	assert_true(capped > 500);
}

static void the_cheap_fill_still_fills(void **state)
{
	struct screenful screen = { .rules = usual, .count = 8 };
	se_scheduler *scheduler = se_scheduler_create();
	se_channel_plan plan;

	for (int i = 0; i < 8; i++)
		screen.sprites[i] = (se_channel_sprite){ .x = i, 20 * i, 10, .player = !i };
	screen.rules.work_cap = 6;
	plan = schedule(scheduler, &screen);
	assert_true(plan.capped);
	assert_int_equal(plan.steps, 6);
	for (int i = 0; i < 8; i++)
		assert_true(is_whole(&screen, plan, i));
	se_scheduler_free(scheduler);
}

/* A wait is bounded by the sprites that were around when it began, whoever comes later. */
static void newcomers_never_lengthen_a_wait(void **state)
{
	enum {
		FRAMES = 4000,
		IDS = 40
	};
	int deadline[IDS] = { 0 }, last_seen[IDS];
	bool present[IDS] = { [PLAYER] = true };
	se_scheduler *scheduler = se_scheduler_create();

	memset(last_seen, 0x80, sizeof(last_seen));
	for (int frame = 0; frame < FRAMES; frame++) {
		struct screenful screen = { .rules = usual };
		int known = 0, id = roll(PLAYER + 1, IDS - 1);
		se_channel_plan plan;

		present[id] = !roll(0, 2);
		for (id = PLAYER; id < IDS; id++) {
			present[id] &= screen.count < MOST_SPRITES;
			if (present[id]) {
				screen.sprites[screen.count++] =
					(se_channel_sprite){ id, 9 * id, 30, 16, id == PLAYER };
				last_seen[id] = frame;
			} else {
				deadline[id] = 0;
			}
			known += last_seen[id] >= frame - SE_TURN_MEMORY;
		}
		SHUFFLE(screen.sprites, screen.count);
		plan = schedule(scheduler, &screen);
		for (int i = 0; i < screen.count; i++) {
			int *due = &deadline[screen.sprites[i].id];

			if (is_whole(&screen, plan, i))
				*due = 0;
			else if (!*due)
				*due = frame + known - 2;
			assert_true(is_whole(&screen, plan, i) || frame < *due);
		}
	}
	se_scheduler_free(scheduler);
}

static void extreme_positions_do_not_wrap(void **state)
{
	const se_channel_sprite sprites[] = {
		{ .x = INT32_MIN, .y = 0, .height = 8, .player = true },
		{ .x = INT32_MAX, .y = 100, .height = INT32_MAX },
		{ .x = INT32_MIN, .y = INT32_MIN, .height = -1 },
	};
	se_scheduler *scheduler = se_scheduler_create();
	se_channel_plan plan = se_schedule_channels(scheduler, sprites, 3, usual);

	assert_int_equal(plan.shown[1].channel, 1);
	assert_int_equal(plan.shown[1].lines, 92);
	assert_int_equal(plan.shown[2].lines, 0);
	se_scheduler_free(scheduler);
}

static void bad_rules_are_refused(void **state)
{
	const se_channel_rules bad[] = {
		{ .channels = -1 },
		{ .channels = SE_MAX_CHANNELS + 1 },
		{ .sprites_per_channel = -1 },
		{ .step = -1 },
		{ .lines = -1 },
	};
	se_scheduler *scheduler = se_scheduler_create();

	for (size_t i = 0; i < COUNT_OF(bad); i++)
		assert_non_null(se_schedule_channels(scheduler, NULL, 0, bad[i]).error);
	assert_string_equal(se_schedule_channels(NULL, NULL, 0, usual).error,
			    "there is no scheduler");
	se_scheduler_free(scheduler);
}

GROUP(channels, cmocka_unit_test(moves_cost_lines_on_both_sides),
      cmocka_unit_test(two_channels_show_ten_sprites_at_most),
      cmocka_unit_test(plans_equal_the_rules_played_out_line_by_line),
      cmocka_unit_test(eight_on_the_same_lines_are_each_whole_once_in_seven),
      cmocka_unit_test(each_is_whole_within_n_less_one_frames_under_any_cap),
      cmocka_unit_test(the_cheap_fill_still_fills),
      cmocka_unit_test(newcomers_never_lengthen_a_wait),
      cmocka_unit_test(extreme_positions_do_not_wrap), cmocka_unit_test(bad_rules_are_refused));
