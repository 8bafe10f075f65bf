// SPDX-License-Identifier: MIT
/* The guest's end of the channel to the launcher. */
#include <err.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "init.h"

int open_port(void)
{
	glob_t found;
	int port;

	while (glob("/dev/vport*p" COMMAND_PORT, 0, NULL, &found))
		usleep(1000);
	port = open(found.gl_pathv[0], O_RDWR | O_CLOEXEC);
	if (port < 0)
		err(1, "%s", found.gl_pathv[0]);
	globfree(&found);
	return port;
}

static void write_all(int port, const char *data, size_t bytes)
{
	for (ssize_t done; bytes; data += done, bytes -= done) {
		done = write(port, data, bytes);
		if (done < 0)
			err(1, "writing to the launcher");
	}
}

static void read_all(int port, char *data, size_t bytes)
{
	for (ssize_t done; bytes; data += done, bytes -= done) {
		done = read(port, data, bytes);
		if (done <= 0)
			err(1, "reading from the launcher");
	}
}

void send_message(int port, enum message_kind kind, const void *payload, size_t bytes)
{
	struct message_header header = { kind, bytes };

	write_all(port, (const char *)&header, sizeof(header));
	write_all(port, payload, bytes);
}

struct message receive_message(int port)
{
	struct message_header header;
	char *payload;

	read_all(port, (char *)&header, sizeof(header));
	payload = calloc(header.bytes + 1, 1);
	if (!payload)
		err(1, "receiving a message");
	read_all(port, payload, header.bytes);
	return (struct message){ header.kind, header.bytes, payload };
}
