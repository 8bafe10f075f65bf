/* SPDX-License-Identifier: MIT */
/* In a guest with fbdev: the text console comes back, however a game ends or is left. */
#include "fixture.h"

#include "host.h"

#include <fcntl.h>
#include <linux/vt.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each terminal is cleared to a colour of the console's own. */
#define FIRST_TERMINAL SE_RGB(0, 0, 0xaa)
#define SECOND_TERMINAL SE_RGB(0, 0xaa, 0)

static void wait_for_colour(se_colour colour)
{
	se_colour seen = 0;

	for (int tries = 0; tries < 600 && seen != colour; tries++) {
		struct host_screen screen = host_screen(0);

		seen = screen.pixels[screen.width * screen.height / 2] | SE_BLACK;
		free(screen.pixels);
	}
	assert_int_equal(seen, colour);
}

static int open_terminal(const char *path, int colour)
{
	int fd = open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);

	assert_true(dprintf(fd, "\033[4%dm\033[2J", colour) > 0);
	return fd;
}

/* It shows red, or white while A is held. Escape ends it. */
static pid_t start_game(void)
{
	pid_t game;

	assert_int_equal(se_close(se), 0);
	se = NULL;
	close(open_terminal("/dev/tty1", 4));
	close(open_terminal("/dev/tty2", 2));
	wait_for_colour(FIRST_TERMINAL);

	game = fork();
	if (!game) {
		signal(SIGSEGV, SIG_DFL);
		se = se_open((se_config){ 0 });
		while (se_frame(se) && !se_key_released(se, SE_KEY_ESCAPE))
			se_clear(se, se_key(se, SE_KEY_A) ? SE_WHITE : RED);
		_exit(se_close(se));
	}
	wait_for_colour(RED);
	return game;
}

static void tap(const char *key)
{
	host_key(key, true);
	host_key(key, false);
}

static void ask_for_terminal(const char *key)
{
	host_key("ctrl", true);
	host_key("alt", true);
	tap(key);
	host_key("alt", false);
	host_key("ctrl", false);
}

static void end_game(pid_t game, int signal_number)
{
	int status;

	if (signal_number)
		kill(game, signal_number);
	else
		tap("esc");
	assert_int_equal(waitpid(game, &status, 0), game);
	assert_int_equal(status & ~WCOREFLAG, signal_number == SIGTERM ? 0 : signal_number);
}

static void the_console_works_after_an_exit_a_crash_and_a_kill(void **state)
{
	static const int endings[] = { 0, SIGTERM, SIGSEGV, SIGKILL };

	for (size_t i = 0; i < COUNT_OF(endings); i++) {
		end_game(start_game(), endings[i]);
		wait_for_colour(FIRST_TERMINAL);
		ask_for_terminal("f2");
		wait_for_colour(SECOND_TERMINAL);
		ask_for_terminal("f1");
		wait_for_colour(FIRST_TERMINAL);
		reopen((se_config){ 0 });
	}
}

static void a_game_s_keys_do_not_reach_the_shell(void **state)
{
	pid_t game = start_game();
	int terminal = open_terminal("/dev/tty1", 4);
	char line[16] = { 0 };

	tap("x");
	tap("ret");
	end_game(game, 0);
	tap("y");
	tap("ret");
	for (int tries = 0; tries < 3000 && read(terminal, line, sizeof(line) - 1) < 0; tries++)
		usleep(10000);
	/* On a busy host the key is down long enough to repeat. */
	assert_int_equal(line[0], 'y');
	assert_string_equal(line + strspn(line, "y"), "\n");
	close(terminal);
}

static void a_game_survives_switching_away_and_back(void **state)
{
	pid_t game = start_game();
	int terminal = open_terminal("/dev/tty1", 4);

	host_key("a", true);
	wait_for_colour(SE_WHITE);
	ask_for_terminal("f2");
	wait_for_colour(SECOND_TERMINAL);
	host_key("a", false);
	ask_for_terminal("f1");
	wait_for_colour(RED);

	/* As chvt would. */
	assert_int_equal(ioctl(terminal, VT_ACTIVATE, 2), 0);
	wait_for_colour(SECOND_TERMINAL);
	assert_int_equal(ioctl(terminal, VT_ACTIVATE, 1), 0);
	wait_for_colour(RED);

	ask_for_terminal("f2");
	wait_for_colour(SECOND_TERMINAL);
	end_game(game, SIGTERM);
	assert_int_equal(ioctl(terminal, VT_ACTIVATE, 1), 0);
	wait_for_colour(FIRST_TERMINAL);
	close(terminal);
}

GROUP(console, TEST(the_console_works_after_an_exit_a_crash_and_a_kill),
      TEST(a_game_s_keys_do_not_reach_the_shell), TEST(a_game_survives_switching_away_and_back));
