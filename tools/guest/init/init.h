/* SPDX-License-Identifier: MIT */
/* The guest's first process. An error in it ends the guest, and the launcher shows the console. */
#ifndef GUEST_INIT_H
#define GUEST_INIT_H

#include <stdbool.h>
#include <stddef.h>

#include "../protocol.h"

struct strings {
	char **items; /* ends with NULL */
	unsigned int count;
};

struct request {
	struct strings shares, variables, arguments;
	char *driver;
	bool unload, terminal;
};

struct message {
	enum message_kind kind;
	size_t bytes;
	char *payload; /* the receiver's to free; followed by a zero */
};

int open_port(void);
void send_message(int port, enum message_kind kind, const void *payload, size_t bytes);
struct message receive_message(int port);

/* Runs the command to its end, relaying its input and output, and returns a shell's status. */
int run_command(int port, const struct request *request);

#endif
