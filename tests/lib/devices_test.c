/* SPDX-License-Identifier: MIT */
/* In the guest: evdev's keyboards, pointers and gamepads. */
#include "fixture.h"

#include "host.h"

#include <libevdev/libevdev-uinput.h>

static void keys_arrive_and_a_tap_between_frames_is_not_lost(void **state)
{
	host_key("right", true);
	run_until(se_key_pressed(se, SE_KEY_RIGHT));
	show();
	assert_true(se_key(se, SE_KEY_RIGHT) && !se_key_pressed(se, SE_KEY_RIGHT));

	host_key("spc", true);
	host_key("spc", false);
	host_key("right", false);
	run_until(se_key_pressed(se, SE_KEY_SPACE));
	run_until(!se_key(se, SE_KEY_RIGHT) && !se_key(se, SE_KEY_SPACE));
}

static void ctrl_c_quits(void **state)
{
	int frames = 0;

	host_key("ctrl", true);
	host_key("c", true);
	host_key("c", false);
	host_key("ctrl", false);
	while (se_frame(se))
		assert_in_range(++frames, 1, 3600);
	assert_null(se_error(se));
}

static void a_tablet_points_at_screen_pixels(void **state)
{
	json_decref(host_qmp(
		"input-send-event",
		json_loads("{\"events\": ["
			   "{\"type\": \"abs\", \"data\": {\"axis\": \"x\", \"value\": 32767}},"
			   "{\"type\": \"abs\", \"data\": {\"axis\": \"y\", \"value\": 8200}}]}",
			   0, NULL)));
	run_until(se_mouse(se).x == WIDTH - 1 && se_mouse(se).y * 4 == HEIGHT);
}

/* The codes come in pairs of a type and a code, and end with 0. Absolute axes go from 0 to 255. */
static struct libevdev_uinput *plug_in(const unsigned int *codes)
{
	struct libevdev *description = libevdev_new();
	struct libevdev_uinput *device;

	assert_int_equal(system("modprobe -d \"$SE_GUEST_KERNEL\" uinput"), 0);
	libevdev_set_name(description, "spriteengine test");
	for (; *codes; codes += 2) {
		struct input_absinfo range = { .minimum = codes[1] == ABS_HAT0X ? -1 : 0,
					       .maximum = 255 };

		libevdev_enable_event_code(description, codes[0], codes[1],
					   codes[0] == EV_ABS ? &range : NULL);
	}
	assert_int_equal(libevdev_uinput_create_from_device(description,
							    LIBEVDEV_UINPUT_OPEN_MANAGED, &device),
			 0);
	libevdev_free(description);
	return device;
}

static void emit(const struct libevdev_uinput *device, unsigned int type, unsigned int code,
		 int value)
{
	libevdev_uinput_write_event(device, type, code, value);
	libevdev_uinput_write_event(device, EV_SYN, SYN_REPORT, 0);
}

static void a_mouse_plugged_in_moves_clicks_and_scrolls(void **state)
{
	struct libevdev_uinput *mouse = plug_in((unsigned int[]){
		EV_KEY, BTN_LEFT, EV_REL, REL_X, EV_REL, REL_Y, EV_REL, REL_WHEEL, 0 });

	show();
	emit(mouse, EV_REL, REL_X, 1000);
	emit(mouse, EV_REL, REL_X, -3);
	emit(mouse, EV_REL, REL_Y, 7);
	emit(mouse, EV_REL, REL_WHEEL, -2);
	emit(mouse, EV_KEY, BTN_LEFT, 1);
	show();
	assert_true(se_mouse(se).x == WIDTH - 4 && se_mouse(se).y == 7);
	assert_true(se_mouse_wheel(se) == -2 && se_key_pressed(se, SE_MOUSE_LEFT));
	libevdev_uinput_destroy(mouse);
	run_until(se_key_released(se, SE_MOUSE_LEFT));
}

static void gamepads_come_and_go(void **state)
{
	static const unsigned int codes[] = { EV_KEY, BTN_SOUTH, EV_ABS,    ABS_X, EV_ABS,
					      ABS_RZ, EV_ABS,	 ABS_HAT0X, 0 };
	struct libevdev_uinput *first = plug_in(codes), *second;

	run_until(se_pad_connected(se, 0));
	second = plug_in(codes);
	run_until(se_pad_connected(se, 1));

	emit(first, EV_KEY, BTN_SOUTH, 1);
	emit(second, EV_ABS, ABS_X, 128);
	emit(second, EV_ABS, ABS_RZ, 255);
	emit(second, EV_ABS, ABS_HAT0X, -1);
	show();
	assert_true(se_button(se, 0, SE_BUTTON_SOUTH) && !se_button(se, 1, SE_BUTTON_SOUTH));
	assert_true(se_axis(se, 1, SE_AXIS_LEFT_X) == 0 &&
		    se_axis(se, 1, SE_AXIS_RIGHT_TRIGGER) == 1);
	assert_true(se_button(se, 1, SE_BUTTON_LEFT));
	emit(second, EV_ABS, ABS_X, 0);
	run_until(se_axis(se, 1, SE_AXIS_LEFT_X) == -1);

	libevdev_uinput_destroy(first);
	run_until(!se_pad_connected(se, 0));
	assert_true(se_button_released(se, 0, SE_BUTTON_SOUTH) && se_pad_connected(se, 1));
	libevdev_uinput_destroy(second);
}

GROUP(devices, TEST(keys_arrive_and_a_tap_between_frames_is_not_lost), TEST(ctrl_c_quits),
      TEST(a_tablet_points_at_screen_pixels), TEST(a_mouse_plugged_in_moves_clicks_and_scrolls),
      TEST(gamepads_come_and_go));
