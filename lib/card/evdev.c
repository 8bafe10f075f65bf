/* SPDX-License-Identifier: MIT */
#include "card/evdev.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/inotify.h>
#include <unistd.h>

#define FOLDER "/dev/input"

static void watch(const struct se_evdev *input, int fd, struct se_input_device *device)
{
	epoll_ctl(input->epoll, EPOLL_CTL_ADD, fd,
		  &(struct epoll_event){ .events = EPOLLIN, .data.ptr = device });
}

void se_evdev_open(struct se_evdev *input, int width, int height)
{
	*input = (struct se_evdev){
		.epoll = epoll_create1(EPOLL_CLOEXEC),
		.inotify = inotify_init1(IN_CLOEXEC | IN_NONBLOCK),
		.scan_due = true,
		.width = width,
		.height = height,
	};
	/* A new node may become readable only when udev has changed its mode. */
	inotify_add_watch(input->inotify, FOLDER, IN_CREATE | IN_ATTRIB);
	watch(input, input->inotify, NULL);
}

static void close_device(const struct se_evdev *input, struct se_input_device *device)
{
	int fd = libevdev_get_fd(device->evdev);

	epoll_ctl(input->epoll, EPOLL_CTL_DEL, fd, NULL);
	libevdev_free(device->evdev);
	close(fd);
	device->evdev = NULL;
}

void se_evdev_suspend(struct se_evdev *input)
{
	for (int i = 0; i < SE_INPUT_DEVICES; i++)
		if (input->devices[i].evdev)
			close_device(input, &input->devices[i]);
	input->scan_due = input->reset_due = true;
}

void se_evdev_close(struct se_evdev *input)
{
	se_evdev_suspend(input);
	close(input->inotify);
	close(input->epoll);
}

static int free_pad_number(const struct se_evdev *input)
{
	unsigned int taken = 0;

	for (int i = 0; i < SE_INPUT_DEVICES; i++)
		if (input->devices[i].evdev && input->devices[i].pad >= 0)
			taken |= 1u << input->devices[i].pad;
	return __builtin_ctz(~taken);
}

/* Returns NULL if the node is open already, or there is no room. */
static struct se_input_device *place_for(struct se_evdev *input, int node)
{
	struct se_input_device *vacant = NULL;

	for (int i = 0; i < SE_INPUT_DEVICES; i++) {
		if (!input->devices[i].evdev)
			vacant = &input->devices[i];
		else if (input->devices[i].node == node)
			return NULL;
	}
	return vacant;
}

static bool has_key(const struct libevdev *evdev, unsigned int code)
{
	return libevdev_has_event_code(evdev, EV_KEY, code);
}

static void open_device(struct se_evdev *input, int folder, const char *name,
			const struct se_listener *listener)
{
	int node = (int)strtol(name + strlen("event"), NULL, 10), pad = free_pad_number(input);
	struct se_input_device *device = place_for(input, node);
	int fd = device ? openat(folder, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
	struct libevdev *evdev = NULL;

	input->refused |= device && fd < 0 && errno == EACCES;
	if (fd < 0)
		return;
	if (libevdev_new_from_fd(fd, &evdev) ||
	    !(has_key(evdev, BTN_GAMEPAD)
		      ? pad < SE_MAX_PADS
		      : has_key(evdev, KEY_SPACE) || has_key(evdev, BTN_LEFT))) {
		libevdev_free(evdev);
		close(fd);
		return;
	}
	*device = (struct se_input_device){ evdev, node, has_key(evdev, BTN_GAMEPAD) ? pad : -1,
					    false };
	watch(input, fd, device);
	if (device->pad >= 0)
		se_tell(listener, se_pad_control(pad, SE_PAD_CONNECTED), 1);
}

static void scan(struct se_evdev *input, const struct se_listener *listener)
{
	DIR *folder = opendir(FOLDER);
	const struct dirent *entry;

	input->scan_due = false;
	if (!folder)
		return;
	while ((entry = readdir(folder)))
		if (!strncmp(entry->d_name, "event", strlen("event")))
			open_device(input, dirfd(folder), entry->d_name, listener);
	closedir(folder);

	for (int i = 0; i < SE_INPUT_DEVICES; i++)
		input->refused &= !input->devices[i].evdev;
	if (input->refused && !input->warned)
		fputs("spriteengine: there is no input without the right to read " FOLDER "\n",
		      stderr);
	input->warned |= input->refused;
}

static bool is_held(const struct se_input_device *device, unsigned int code)
{
	return libevdev_get_event_value(device->evdev, EV_KEY, code);
}

static void unplug(struct se_evdev *input, struct se_input_device *device,
		   const struct se_listener *listener)
{
	for (unsigned int code = 0; code < KEY_CNT; code++)
		if (is_held(device, code))
			se_evdev_translate(input, device,
					   &(struct input_event){ .type = EV_KEY, .code = code },
					   listener);
	if (device->pad >= 0)
		se_tell(listener, se_pad_control(device->pad, SE_PAD_CONNECTED), 0);
	close_device(input, device);
	input->scan_due = true;
}

static void drain(struct se_evdev *input, struct se_input_device *device,
		  const struct se_listener *listener)
{
	unsigned int mode = LIBEVDEV_READ_FLAG_NORMAL;

	for (;;) {
		struct input_event event;
		int status = libevdev_next_event(device->evdev, mode, &event);

		if (status >= 0) {
			se_evdev_translate(input, device, &event, listener);
		} else if (status != -EAGAIN) {
			unplug(input, device, listener);
			return;
		} else if (mode == LIBEVDEV_READ_FLAG_NORMAL) {
			return;
		}
		/* After the kernel's queue has overflowed, libevdev makes up the difference. */
		mode = status == LIBEVDEV_READ_STATUS_SYNC ? LIBEVDEV_READ_FLAG_SYNC
							   : LIBEVDEV_READ_FLAG_NORMAL;
	}
}

/* The console would never see a key come up that went down before the grab. */
static void grab_when_idle(struct se_input_device *device)
{
	for (unsigned int code = 0; code < KEY_CNT; code++)
		if (is_held(device, code))
			return;
	libevdev_grab(device->evdev, LIBEVDEV_GRAB);
	device->grabbed = true;
}

static void release_all(const struct se_listener *listener)
{
	for (int key = 0; key < SE_KEY_COUNT; key++)
		se_tell(listener, key, 0);
	for (int pad = 0; pad < SE_MAX_PADS; pad++)
		se_tell(listener, se_pad_control(pad, SE_PAD_CONNECTED), 0);
}

void se_evdev_poll(struct se_evdev *input, const struct se_listener *listener)
{
	struct epoll_event ready[SE_INPUT_DEVICES + 1];
	int count = epoll_wait(input->epoll, ready, SE_INPUT_DEVICES + 1, 0);
	char changes[4096];

	if (input->reset_due)
		release_all(listener);
	input->reset_due = false;

	for (int i = 0; i < count; i++) {
		if (ready[i].data.ptr)
			drain(input, ready[i].data.ptr, listener);
		else
			input->scan_due |= read(input->inotify, changes, sizeof(changes)) > 0;
	}
	if (input->scan_due)
		scan(input, listener);
	for (int i = 0; i < SE_INPUT_DEVICES; i++)
		if (input->devices[i].evdev && !input->devices[i].grabbed)
			grab_when_idle(&input->devices[i]);
}
