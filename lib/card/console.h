/* SPDX-License-Identifier: MIT */
/*
 * The virtual terminal that the game covers. Nothing here needs undoing after a crash or a kill:
 * the terminal stays in text mode, and the kernel forgets a switch handler whose process has gone.
 */
#ifndef SE_CONSOLE_H
#define SE_CONSOLE_H

#include <signal.h>
#include <stdbool.h>

struct se_console {
	int fd; /* -1 if there is no terminal to look after */
	int number;
	struct sigaction previous_action;
};

void se_console_open(struct se_console *console);
void se_console_close(struct se_console *console);

/* Asks for another terminal, as Ctrl-Alt-F1 would. */
void se_console_switch(const struct se_console *console, int number);

/* Whether a switch is waiting for the game to let go of the display. */
bool se_console_wanted(const struct se_console *console);

/* Lets it happen, and sleeps until the game's terminal is back. False if told to quit first. */
bool se_console_leave(const struct se_console *console);

#endif
