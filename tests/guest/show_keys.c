// SPDX-License-Identifier: MIT
/* Shows a 320x200 chequerboard of single pixels, and prints the code of each key pressed. */
#include <err.h>
#include <fcntl.h>
#include <linux/input.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "bare_card.h"

#define WIDTH 320
#define HEIGHT 200

static int open_keyboard(void)
{
	for (int number = 0;; number++) {
		char path[32], name[64] = "";
		int device;

		snprintf(path, sizeof(path), "/dev/input/event%d", number);
		device = open(path, O_RDONLY);
		if (device < 0)
			errx(1, "no keyboard");
		ioctl(device, EVIOCGNAME(sizeof(name) - 1), name);
		if (strstr(name, "Keyboard"))
			return device;
		close(device);
	}
}

int main(int argc, char **argv)
{
	struct bare_card card = bare_card_open(0);
	int keyboard = open_keyboard();
	struct input_event event;

	for (int i = 0; i < WIDTH * HEIGHT; i++)
		card.vram[i] = (i + i / WIDTH) % 2 ? 0x0000ff : 0xff8000;
	show(&card, 0, WIDTH, HEIGHT);
	if (argc > 1 && !strcmp(argv[1], "--then-switch-off")) {
		REGISTER(&card, DISPLAY_PITCH) = 0;
		commit(&card);
		REGISTER(&card, DISPLAY_CONTROL) = 0;
		commit(&card);
		return 0;
	}

	wait_vblanks(&card, 2);
	dprintf(STDOUT_FILENO, "ready\n");
	while (read(keyboard, &event, sizeof(event)) > 0)
		if (event.type == EV_KEY && event.value == 1)
			dprintf(STDOUT_FILENO, "key %d\n", event.code);
	return 1;
}
