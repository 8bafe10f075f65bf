/* SPDX-License-Identifier: MIT */
/*
 * Keyboards, mice and gamepads, as they come and go. They are grabbed, so that keys do not reach
 * the shell underneath; the kernel lets go of a grab however the game ends.
 */
#ifndef SE_EVDEV_H
#define SE_EVDEV_H

#include "backend.h"
#include "input/controls.h"

#include <libevdev/libevdev.h>

#define SE_INPUT_DEVICES 32

struct se_input_device {
	struct libevdev *evdev; /* NULL in a free place */
	int node; /* N in /dev/input/eventN */
	int pad; /* -1 unless it is a gamepad */
	bool grabbed;
};

struct se_evdev {
	int epoll, inotify;
	bool scan_due, reset_due;
	bool refused, warned; /* a device may not be read, and the player has been told */
	struct se_input_device devices[SE_INPUT_DEVICES];
	int width, height;
	int mouse_x, mouse_y;
	int wanted_terminal; /* by Ctrl-Alt-Fn, until someone clears this */
};

void se_evdev_open(struct se_evdev *input, int width, int height);
void se_evdev_close(struct se_evdev *input);
void se_evdev_poll(struct se_evdev *input, const struct se_listener *listener);

/* Closes every device until the next poll, which lets go of all controls and opens them again. */
void se_evdev_suspend(struct se_evdev *input);

/* Passes on one event of a device. */
void se_evdev_translate(struct se_evdev *input, const struct se_input_device *device,
			const struct input_event *event, const struct se_listener *listener);

#endif
