/* SPDX-License-Identifier: MIT */
#include "card/console.h"

#include "core/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#define RELEASE_SIGNAL (SIGRTMIN + 7)

/* The kernel asks by a signal, which goes to the process and not to an engine. */
static volatile sig_atomic_t release_wanted;

static void on_release(int number)
{
	(void)number;
	release_wanted = 1;
}

/* Returns -1 unless it is a virtual terminal that no display server has taken. */
static int open_text_terminal(const char *path)
{
	int fd = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY), mode;

	if (fd < 0 || (!ioctl(fd, KDGETMODE, &mode) && mode == KD_TEXT))
		return fd;
	close(fd);
	return -1;
}

void se_console_open(struct se_console *console)
{
	struct sigaction action = { .sa_handler = on_release, .sa_flags = SA_RESTART };
	unsigned int device = 0;

	console->fd = open_text_terminal("/dev/tty");
	if (console->fd < 0)
		console->fd = open_text_terminal("/dev/tty0");
	if (console->fd < 0)
		return;
	ioctl(console->fd, TIOCGDEV, &device);
	console->number = (int)minor(device);
	release_wanted = 0;
	sigaction(RELEASE_SIGNAL, &action, &console->previous_action);
	ioctl(console->fd, VT_SETMODE,
	      &(struct vt_mode){ .mode = VT_PROCESS, .relsig = (short)RELEASE_SIGNAL });
}

void se_console_close(struct se_console *console)
{
	if (console->fd < 0)
		return;
	if (release_wanted)
		ioctl(console->fd, VT_RELDISP, 1);
	ioctl(console->fd, VT_SETMODE, &(struct vt_mode){ .mode = VT_AUTO });
	sigaction(RELEASE_SIGNAL, &console->previous_action, NULL);
	close(console->fd);
}

void se_console_switch(const struct se_console *console, int number)
{
	if (console->fd >= 0)
		ioctl(console->fd, VT_ACTIVATE, number);
}

bool se_console_wanted(const struct se_console *console)
{
	return console->fd >= 0 && release_wanted;
}

bool se_console_leave(const struct se_console *console)
{
	release_wanted = 0;
	if (ioctl(console->fd, VT_RELDISP, 1))
		return true;
	while (!se_signals_want_quit())
		if (!ioctl(console->fd, VT_WAITACTIVE, console->number) || errno != EINTR)
			return true;
	return false;
}
