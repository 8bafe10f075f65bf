/* SPDX-License-Identifier: MIT */
/* Runs another program from a test, through the shell. */
#ifndef DRIVER_TESTS_PROGRAM_H
#define DRIVER_TESTS_PROGRAM_H

#include "cases.h"

struct sample {
	uint32_t x, y, colour;
};

pid_t start_script(const char *script);

/* Runs the script until card 0 shows a picture this wide with these pixels, and then ends it. */
void expect_picture(const char *script, uint32_t width, const struct sample *samples, size_t count);

#endif
