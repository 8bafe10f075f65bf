/* SPDX-License-Identifier: MIT */
#include "core/signals.h"

#include "core/array.h"

#include <signal.h>

static const int quit_signals[] = { SIGINT, SIGTERM };

/* A signal goes to the process, so this cannot belong to an engine. */
static volatile sig_atomic_t quit_wanted;

static void on_quit(int number)
{
	(void)number;
	quit_wanted = 1;
}

static bool replace_handler(int number, sighandler_t from, sighandler_t to)
{
	struct sigaction now, next = { .sa_handler = to, .sa_flags = SA_RESTART | SA_RESETHAND };

	return !sigaction(number, NULL, &now) && now.sa_handler == from &&
	       !sigaction(number, &next, NULL);
}

unsigned int se_signals_catch(void)
{
	unsigned int caught = 0;

	for (size_t i = 0; i < SE_COUNT_OF(quit_signals); i++)
		caught |= (unsigned int)replace_handler(quit_signals[i], SIG_DFL, on_quit) << i;
	return caught;
}

void se_signals_release(unsigned int caught)
{
	for (size_t i = 0; i < SE_COUNT_OF(quit_signals); i++)
		if (caught & 1u << i)
			replace_handler(quit_signals[i], on_quit, SIG_DFL);
	if (caught)
		quit_wanted = 0;
}

bool se_signals_want_quit(void)
{
	return quit_wanted;
}
