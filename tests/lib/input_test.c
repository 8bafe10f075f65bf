/* SPDX-License-Identifier: MIT */
/* Input through replays. The backends' own devices are in window_test.c and card_test.c. */
#include "fixture.h"

static void replay(const char *tape)
{
	write_text("tape", tape);
	setenv("SE_REPLAY", "tape", 1);
	reopen((se_config){ .width = WIDTH, .height = HEIGHT });
}

static void assert_key(se_key_code key, bool down, bool pressed, bool released)
{
	assert_int_equal(se_key(se, key), down);
	assert_int_equal(se_key_pressed(se, key), pressed);
	assert_int_equal(se_key_released(se, key), released);
}

static void edges_last_one_frame_and_a_short_tap_is_not_lost(void **state)
{
	replay("\xef\xbb\xbf# a hold, and a tap\r\n0 LEFT 1\r\n\r\n2 LEFT 0\r\n2 SPACE 1\n2 SPACE "
	       "0");
	assert_key(SE_KEY_LEFT, true, true, false);
	show();
	assert_key(SE_KEY_LEFT, true, false, false);
	show();
	assert_key(SE_KEY_LEFT, false, false, true);
	assert_key(SE_KEY_SPACE, true, true, true);
	show();
	assert_key(SE_KEY_SPACE, false, false, false);
	assert_key(-1, false, false, false);
}

static void the_mouse_stays_and_its_wheel_adds_up(void **state)
{
	replay("0 MOUSE_X 12\n0 MOUSE_Y 34\n0 WHEEL 1\n0 WHEEL 1\n0 WHEEL -3\n");
	assert_int_equal(se_mouse_wheel(se), -1);
	show();
	assert_int_equal(se_mouse_wheel(se), 0);
	assert_true(se_mouse(se).x == 12 && se_mouse(se).y == 34);
}

static void an_unplugged_pad_lets_go(void **state)
{
	replay("0 PAD2_CONNECTED 1\n0 PAD2_SOUTH 1\n0 PAD2_LEFT_X -32768\n0 PAD2_LEFT_Y 2000\n"
	       "1 PAD2_CONNECTED 0\n");
	assert_true(se_pad_connected(se, 2) && !se_pad_connected(se, 1) &&
		    !se_pad_connected(se, 4));
	assert_true(se_button(se, 2, SE_BUTTON_SOUTH) && se_button_pressed(se, 2, SE_BUTTON_SOUTH));
	assert_true(se_axis(se, 2, SE_AXIS_LEFT_X) == -1 && se_axis(se, 2, SE_AXIS_LEFT_Y) == 0);
	show();
	assert_false(se_pad_connected(se, 2) || se_button(se, 2, SE_BUTTON_SOUTH));
	assert_true(se_button_released(se, 2, SE_BUTTON_SOUTH) &&
		    se_axis(se, 2, SE_AXIS_LEFT_X) == 0);
}

static void a_replay_decides_the_ticks_and_records_as_itself(void **state)
{
	static const char tape[] = "0 KP_5 1\n1 TICKS 3\n1 PAD3_RIGHT_TRIGGER 77\n3 QUIT 1\n";
	char copy[sizeof(tape) + 1] = { 0 };
	FILE *file;

	setenv("SE_RECORD", "copy", 1);
	replay(tape);
	show();
	assert_int_equal(se_ticks(se), 3);
	show();
	assert_int_equal(se_ticks(se), 1);
	assert_int_equal(se_clock(se), 4);
	assert_false(se_frame(se));

	file = fopen("copy", "r");
	assert_true(fread(copy, 1, sizeof(tape), file));
	fclose(file);
	assert_string_equal(copy, tape);
}

static void a_broken_tape_names_the_line(void **state)
{
	static const char *const cases[][2] = {
		{ "0 A 1\n1 BANANA 1", "tape:2: there is no control \"BANANA\"" },
		{ "0 PAD4_SOUTH 1", "tape:1: there is no control" },
		{ "5 A 1\n4 A 0", "tape:2: frame 4 comes after a later one" },
		{ "0 A down", "tape:1: expected a frame, a control and a value" },
	};

	setenv("SE_REPLAY", "tape", 1);
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		se_close(se);
		write_text("tape", cases[i][0]);
		se = se_open((se_config){ 0 });
		assert_error(cases[i][1]);
		assert_false(se_frame(se));
	}
	assert_int_equal(se_close(se), 1);
	se = NULL;
}

GROUP(input, TEST(edges_last_one_frame_and_a_short_tap_is_not_lost),
      TEST(the_mouse_stays_and_its_wheel_adds_up), TEST(an_unplugged_pad_lets_go),
      TEST(a_replay_decides_the_ticks_and_records_as_itself), TEST(a_broken_tape_names_the_line));
