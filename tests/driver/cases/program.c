// SPDX-License-Identifier: MIT
#include "program.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

static const char *command;

static void run_command(unsigned int unused)
{
	(void)unused;
	setsid();
	dup2(STDERR_FILENO, STDOUT_FILENO);
	execl("/bin/sh", "sh", "-ec", command, NULL);
	fail_msg("sh: %m");
}

pid_t start_script(const char *script)
{
	command = script;
	return start_child(run_command, 0);
}

static bool shows(uint32_t width, const struct sample *samples, size_t count)
{
	struct host_screen screen = host_screen(0);
	bool all = screen.width == width;

	for (size_t i = 0; all && i < count; i++)
		all = screen.pixels[samples[i].y * width + samples[i].x] == samples[i].colour;
	free(screen.pixels);
	return all;
}

void expect_picture(const char *script, uint32_t width, const struct sample *samples, size_t count)
{
	bool shown = false;
	pid_t client;

	assert_false(shows(width, samples, count));
	client = start_script(script);
	for (int64_t end = now_ns() + 3 * PATIENCE;
	     !shown && now_ns() < end && !waitpid(client, NULL, WNOHANG); usleep(200000))
		shown = shows(width, samples, count);

	kill(-client, SIGTERM);
	waitpid(client, NULL, 0);
	while (strchr(read_text("/sys/kernel/debug/dri/%s/clients", card_address(0)), '\n')[1])
		usleep(10000);
	assert_true(shown);
}
