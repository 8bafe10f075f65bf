// SPDX-License-Identifier: MIT
/* Runs the command, and relays its input, output and signals. */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "init.h"

enum {
	PORT,
	CHILDREN,
	INPUT,
	OUTPUT,
	ERROR_OUTPUT,
	SOURCES
};

static void open_pipe(int ends[2])
{
	if (pipe2(ends, O_CLOEXEC))
		err(1, "pipe");
}

/* Lets stdio flush each line. The host's terminal does the translating, so this one is raw. */
static void open_terminal(int ends[2])
{
	struct termios raw = { 0 };

	cfmakeraw(&raw);
	if (openpty(&ends[0], &ends[1], NULL, &raw, NULL))
		err(1, "openpty");
	fcntl(ends[0], F_SETFD, FD_CLOEXEC);
	fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

static _Noreturn void execute(const struct request *request)
{
	sigset_t none;

	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	setsid();
	environ = request->variables.items;
	execvp(request->arguments.items[0], request->arguments.items);
	err(errno == ENOENT ? 127 : 126, "%s", request->arguments.items[0]);
}

static pid_t spawn(const struct request *request, struct pollfd *sources)
{
	int input[2], output[2], error_output[2];
	pid_t child;

	open_pipe(input);
	(request->terminal ? open_terminal : open_pipe)(output);
	open_pipe(error_output);
	child = fork();
	if (child < 0)
		err(1, "fork");
	if (!child) {
		dup2(input[0], STDIN_FILENO);
		dup2(output[1], STDOUT_FILENO);
		dup2(error_output[1], STDERR_FILENO);
		execute(request);
	}
	close(input[0]);
	close(output[1]);
	close(error_output[1]);
	sources[INPUT] = (struct pollfd){ .fd = input[1], .events = POLLOUT };
	sources[OUTPUT] = (struct pollfd){ .fd = output[0], .events = POLLIN };
	sources[ERROR_OUTPUT] = (struct pollfd){ .fd = error_output[0], .events = POLLIN };
	return child;
}

static void close_source(struct pollfd *source)
{
	close(source->fd);
	source->fd = -1;
}

static void relay_output(int port, struct pollfd *source, enum message_kind kind)
{
	char data[32768];
	ssize_t bytes;

	if (!source->revents)
		return;
	bytes = read(source->fd, data, sizeof(data));
	if (bytes > 0)
		send_message(port, kind, data, bytes);
	else
		close_source(source);
}

static void ask_for_input(int port, struct pollfd *input)
{
	if (input->revents & POLLERR)
		close_source(input);
	else if (input->revents & POLLOUT)
		send_message(port, MESSAGE_WANT_INPUT, NULL, 0);
	if (input->revents)
		input->events = 0;
}

static void obey_launcher(int port, struct pollfd *input, pid_t child)
{
	struct message message = receive_message(port);

	if (message.kind == MESSAGE_SIGNAL)
		kill(-child, message.payload[0]);
	else if (write(input->fd, message.payload, message.bytes) > 0)
		input->events = POLLOUT;
	else
		close_source(input);
	free(message.payload);
}

/* When the command ends, so does all that it started. Returns false once nothing is left. */
static bool reap(int signals, pid_t child, int *status)
{
	struct signalfd_siginfo signal;
	pid_t ended;
	int result;

	if (read(signals, &signal, sizeof(signal)) < 0)
		err(1, "signalfd");
	while ((ended = waitpid(-1, &result, WNOHANG)) > 0) {
		if (ended != child)
			continue;
		*status = WIFEXITED(result) ? WEXITSTATUS(result) : 128 + WTERMSIG(result);
		kill(-1, SIGKILL);
	}
	return !ended;
}

int run_command(int port, const struct request *request)
{
	struct pollfd sources[SOURCES] = { [PORT] = { .fd = port, .events = POLLIN } };
	bool running = true;
	sigset_t signals;
	int status = 0;
	pid_t child;

	sigemptyset(&signals);
	sigaddset(&signals, SIGCHLD);
	sigprocmask(SIG_BLOCK, &signals, NULL);
	sources[CHILDREN].fd = signalfd(-1, &signals, SFD_CLOEXEC);
	sources[CHILDREN].events = POLLIN;
	child = spawn(request, sources);

	while (running || sources[OUTPUT].fd >= 0 || sources[ERROR_OUTPUT].fd >= 0) {
		if (poll(sources, SOURCES, -1) < 0)
			continue;
		relay_output(port, &sources[OUTPUT], MESSAGE_OUTPUT);
		relay_output(port, &sources[ERROR_OUTPUT], MESSAGE_ERROR_OUTPUT);
		ask_for_input(port, &sources[INPUT]);
		if (sources[PORT].revents & POLLIN)
			obey_launcher(port, &sources[INPUT], child);
		if (sources[CHILDREN].revents)
			running = reap(sources[CHILDREN].fd, child, &status);
	}
	return status;
}
