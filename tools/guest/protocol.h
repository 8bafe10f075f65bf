/* SPDX-License-Identifier: MIT */
/* What the launcher and the guest's init say to each other over a virtio serial port. */
#ifndef GUEST_PROTOCOL_H
#define GUEST_PROTOCOL_H

#include <stdint.h>

#define COMMAND_PORT "1"
#define MONITOR_PORT "2"
#define ROOT_TAG "root"
#define SHARE_TAG_FORMAT "share%u"

/* No more than a pipe takes at once. The next is sent only after MESSAGE_WANT_INPUT. */
#define INPUT_BYTES 4096

enum message_kind {
	/* To the guest after MESSAGE_BOOTED, ending with MESSAGE_START. */
	MESSAGE_SHARE, /* where to mount the next share; the first is the working directory */
	MESSAGE_DRIVER, /* the module to load */
	MESSAGE_UNLOAD, /* unload it again after the command */
	MESSAGE_TERMINAL, /* standard output is a terminal */
	MESSAGE_VARIABLE,
	MESSAGE_ARGUMENT,
	MESSAGE_START,

	/* To the guest while the command runs. */
	MESSAGE_INPUT, /* empty at the end of the input */
	MESSAGE_SIGNAL, /* one byte */

	/* To the host. */
	MESSAGE_BOOTED,
	MESSAGE_WANT_INPUT,
	MESSAGE_OUTPUT,
	MESSAGE_ERROR_OUTPUT,
	MESSAGE_EXIT, /* one byte */
};

/* Followed by its payload. */
struct message_header {
	uint32_t kind;
	uint32_t bytes;
};

#endif
