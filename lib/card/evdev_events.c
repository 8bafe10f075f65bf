/* SPDX-License-Identifier: MIT */
/* evdev's events as controls. */
#include "card/evdev.h"
#include "core/array.h"

/* Each holds one more than the control, so that the gaps mean none. */
#define KEY(name, evdev, sdl) [KEY_##evdev] = 1 + SE_KEY_##name,
#define BUTTON(name, evdev, sdl) [BTN_##evdev] = 1 + SE_BUTTON_##name,
#define AXIS(name, evdev, sdl) [ABS_##evdev] = 1 + SE_AXIS_##name,

/* clang-format off */
static const uint8_t keys[KEY_CNT] = {
	SE_EACH_KEY(KEY)
	[BTN_LEFT] = 1 + SE_MOUSE_LEFT,
	[BTN_RIGHT] = 1 + SE_MOUSE_RIGHT,
	[BTN_MIDDLE] = 1 + SE_MOUSE_MIDDLE,
};
/* clang-format on */
static const uint8_t buttons[KEY_CNT] = { SE_EACH_BUTTON(BUTTON) };
static const uint8_t axes[ABS_CNT] = { SE_EACH_AXIS(AXIS) };

/* An absolute axis's value, stretched from its own range to this one. */
static int stretch(const struct se_input_device *device, const struct input_event *event, int least,
		   int most)
{
	int64_t low = libevdev_get_abs_minimum(device->evdev, event->code);
	int64_t span = MAX(libevdev_get_abs_maximum(device->evdev, event->code) - low, 1);

	return (int)MIN(least + SE_CLAMP(event->value - low, 0, span) * (most - least + 1) / span,
			most);
}

static void on_pad_event(const struct se_input_device *device, const struct input_event *event,
			 const struct se_listener *listener)
{
	int first = se_pad_control(device->pad, 0);

	if (event->type == EV_KEY && buttons[event->code]) {
		se_tell(listener, first + buttons[event->code] - 1, event->value != 0);
	} else if (event->type == EV_ABS && axes[event->code]) {
		int axis = axes[event->code] - 1;
		int least = axis >= SE_AXIS_LEFT_TRIGGER ? 0 : -SE_AXIS_FULL;

		se_tell(listener, first + SE_PAD_FIRST_AXIS + axis,
			stretch(device, event, least, SE_AXIS_FULL));
	} else if (event->type == EV_ABS &&
		   (event->code == ABS_HAT0X || event->code == ABS_HAT0Y)) {
		int towards_zero =
			first + (event->code == ABS_HAT0X ? SE_BUTTON_LEFT : SE_BUTTON_UP);

		se_tell(listener, towards_zero, event->value < 0);
		se_tell(listener, towards_zero + 1, event->value > 0);
	}
}

static bool holds_either(const struct se_input_device *device, unsigned int left,
			 unsigned int right)
{
	return libevdev_get_event_value(device->evdev, EV_KEY, left) ||
	       libevdev_get_event_value(device->evdev, EV_KEY, right);
}

static void on_key(struct se_evdev *input, const struct se_input_device *device,
		   const struct input_event *event, const struct se_listener *listener)
{
	int key = keys[event->code] - 1;

	/* The grab hides this from the kernel, which would otherwise switch terminals itself. */
	if (event->value && key >= SE_KEY_F1 && key <= SE_KEY_F12 &&
	    holds_either(device, KEY_LEFTCTRL, KEY_RIGHTCTRL) &&
	    holds_either(device, KEY_LEFTALT, KEY_RIGHTALT))
		input->wanted_terminal = 1 + key - SE_KEY_F1;
	else
		se_tell(listener, key, event->value != 0);
}

/* REL_X and REL_Y have the codes of ABS_X and ABS_Y. */
static void on_motion(struct se_evdev *input, const struct se_input_device *device,
		      const struct input_event *event, const struct se_listener *listener)
{
	bool across = event->code == ABS_X;
	int *position = across ? &input->mouse_x : &input->mouse_y;
	int most = (across ? input->width : input->height) - 1;

	if (event->type == EV_ABS)
		*position = stretch(device, event, 0, most);
	else
		*position = (int)SE_CLAMP((int64_t)*position + event->value, 0, most);
	se_tell(listener, across ? SE_CONTROL_MOUSE_X : SE_CONTROL_MOUSE_Y, *position);
}

void se_evdev_translate(struct se_evdev *input, const struct se_input_device *device,
			const struct input_event *event, const struct se_listener *listener)
{
	if (device->pad >= 0)
		on_pad_event(device, event, listener);
	else if (event->type == EV_KEY)
		on_key(input, device, event, listener);
	else if (event->type == EV_REL && event->code == REL_WHEEL)
		se_tell(listener, SE_CONTROL_WHEEL, event->value);
	else if ((event->type == EV_REL || event->type == EV_ABS) && event->code <= ABS_Y)
		on_motion(input, device, event, listener);
}
