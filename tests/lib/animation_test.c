/* SPDX-License-Identifier: MIT */
#include "fixture.h"

/* Frame 2 lasts six ticks, and the others three. */
static se_sheet *make_sheet(void)
{
	se_sheet *sheet = se_sheet_create(se);

	for (int i = 0; i < 5; i++)
		assert_true(
			se_sheet_add(sheet, make_solid(2, 2, SE_RGB(i, 0, 0)), i == 2 ? 100 : 50));
	return sheet;
}

static void tags_play_in_their_direction_and_finish(void **state)
{
	/* A frame for every three ticks, as a letter once it has finished. */
	static const struct {
		se_tag tag;
		bool once;
		const char *frames;
	} cases[] = {
		{ { "a", 1, 3, false, false, 0 }, false, "12231223122312" },
		{ { "b", 1, 3, true, false, 0 }, false, "32213221322132" },
		{ { "c", 1, 3, false, true, 0 }, false, "12232212232212" },
		{ { "d", 2, 3, true, true, 0 }, false, "43223432234322" },
		{ { "e", 0, 2, false, true, 0 }, false, "01010101010101" },
		{ { "f", 1, 3, false, false, 2 }, false, "12231223dddddd" },
		{ { "g", 2, 3, false, true, 3 }, false, "223432234eeeee" },
		{ { "h", 1, 3, true, false, 0 }, true, "3221bbbbbbbbbb" },
		{ { "i", 1, 3, false, true, 0 }, true, "1223221bbbbbbb" },
		{ { "j", 4, 1, false, true, 0 }, true, "4eeeeeeeeeeeee" },
	};
	se_animation animations[COUNT_OF(cases)];
	se_sheet *sheet = make_sheet();

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_true(se_sheet_add_tag(sheet, cases[i].tag));
		animations[i] =
			(cases[i].once ? se_animate_once : se_animate)(sheet, cases[i].tag.name);
	}
	for (int tick = 0; tick < 3 * 14; tick++) {
		for (size_t i = 0; i < COUNT_OF(cases); i++) {
			int frame = se_animation_frame(&animations[i]);
			int seen = frame + (se_animation_finished(&animations[i]) ? 'a' : '0');

			if (seen != cases[i].frames[tick / 3])
				fail_msg("tag %s shows %c at tick %d", cases[i].tag.name, seen,
					 tick);
			assert_ptr_equal(se_animation_image(&animations[i]),
					 se_sheet_image(sheet, frame));
		}
		assert_true(se_frame(se));
	}
}

static void run_frames(int count)
{
	while (count--)
		assert_true(se_frame(se));
}

static void instances_restart_and_change_tag_apart(void **state)
{
	se_sheet *sheet = make_sheet();
	se_animation first, second;

	se_sheet_add_tag(sheet, (se_tag){ .name = "end", .first = 3, .count = 2 });
	first = second = se_animate(sheet, NULL);
	run_frames(6);
	se_animation_restart(&second);
	se_animation_play(&first, NULL);
	assert_int_equal(se_animation_frame(&first), 2);
	assert_int_equal(se_animation_frame(&second), 0);

	se_animation_play(&first, "end");
	run_frames(3);
	se_animation_play(&first, "end");
	assert_int_equal(se_animation_frame(&first), 4);
}

static void pausing_stops_the_clock(void **state)
{
	se_animation animation = se_animate(make_sheet(), NULL);

	run_frames(3);
	se_pause(se, true);
	run_frames(9);
	assert_int_equal(se_ticks(se), 0);
	assert_int_equal(se_clock(se), 3);
	assert_int_equal(se_animation_frame(&animation), 1);
	se_pause(se, false);
	run_frames(3);
	assert_int_equal(se_ticks(se), 1);
	assert_int_equal(se_animation_frame(&animation), 2);
}

static void unknown_tags_and_frames_are_errors(void **state)
{
	se_sheet *sheet = make_sheet();
	se_animation animation = se_animate(sheet, "walk");

	assert_error("there is no tag \"walk\"");
	assert_null(se_animation_image(&animation));
	assert_null(se_sheet_image(sheet, 5));
	assert_error("frame 5 is not among its 5");
	assert_false(se_sheet_add_tag(sheet, (se_tag){ .name = "long", .first = 3, .count = 3 }));
	assert_error("3 frames from 3 of tag \"long\"");
}

GROUP(animation, TEST(tags_play_in_their_direction_and_finish),
      TEST(instances_restart_and_change_tag_apart), TEST(pausing_stops_the_clock),
      TEST(unknown_tags_and_frames_are_errors));
