// SPDX-License-Identifier: MIT
/* Tells the guest's init what to run. Each string travels as it is, with no shell in between. */
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "launcher.h"

static const char *const inherited[] = {
	"SE_", "HOME=", "LANG=", "LC_", "LD_LIBRARY_PATH=", "TERM=", "TZ=",
};

/* A QEMU that has gone is noticed when we next read from it. */
void send_message(int port, enum message_kind kind, const void *payload, size_t bytes)
{
	struct message_header header = { kind, bytes };

	send(port, &header, sizeof(header), MSG_NOSIGNAL);
	send(port, payload, bytes, MSG_NOSIGNAL);
}

static void send_text(int port, enum message_kind kind, const char *text)
{
	send_message(port, kind, text, strlen(text));
}

static bool is_inherited(const char *variable)
{
	for (size_t i = 0; i < G_N_ELEMENTS(inherited); i++)
		if (g_str_has_prefix(variable, inherited[i]))
			return true;
	return false;
}

static char **set_variable(char **variables, const char *assignment)
{
	g_auto(GStrv) halves = g_strsplit(assignment, "=", 2);

	return g_environ_setenv(variables, halves[0], halves[1] ?: "", true);
}

static void send_environment(int port, const struct options *options, const struct parts *parts)
{
	g_autofree char *path = g_strconcat(getenv("PATH") ?: "/usr/bin", ":/usr/sbin:/sbin", NULL);
	g_auto(GStrv) variables = g_environ_setenv(NULL, "PATH", path, true);

	for (char **variable = environ; *variable; variable++)
		if (is_inherited(*variable))
			variables = set_variable(variables, *variable);
	for (char **variable = options->variables; variable && *variable; variable++)
		variables = set_variable(variables, *variable);
	variables = g_environ_setenv(variables, "SE_GUEST_KERNEL", parts->kernel, true);
	variables = g_environ_setenv(variables, "SE_GUEST_FOLDER", options->shares->pdata[0], true);
	if (parts->driver)
		variables = g_environ_setenv(variables, "SE_GUEST_MODULE", parts->driver, true);
	for (char **variable = variables; *variable; variable++)
		send_text(port, MESSAGE_VARIABLE, *variable);
}

void send_request(int port, const struct options *options, const struct parts *parts)
{
	for (unsigned int i = 0; i < options->shares->len; i++)
		send_text(port, MESSAGE_SHARE, options->shares->pdata[i]);
	if (parts->driver)
		send_text(port, MESSAGE_DRIVER, parts->driver);
	if (options->unload)
		send_message(port, MESSAGE_UNLOAD, NULL, 0);
	if (isatty(STDOUT_FILENO))
		send_message(port, MESSAGE_TERMINAL, NULL, 0);
	send_environment(port, options, parts);
	for (char **argument = options->command; *argument; argument++)
		send_text(port, MESSAGE_ARGUMENT, *argument);
	send_message(port, MESSAGE_START, NULL, 0);
}
