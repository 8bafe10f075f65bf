// SPDX-License-Identifier: MIT
/*
 * IGT suspends by running rtcwake. In this guest, the real one sleeps only the first time and
 * says nothing of it, so this takes its place, and checks that QEMU saw the guest sleep.
 */
#include <string.h>

#include "host.h"

int main(int argc, char **argv)
{
	bool dry_run = argc > 1 && !strcmp(argv[1], "-n");

	if (!dry_run)
		host_suspend();
	return 0;
}
