/* SPDX-License-Identifier: MIT */
/* cmocka, with the headers that it leaves to its user. */
#ifndef TESTING_H
#define TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(*(array)))

/* Speaks TAP, and runs only the cases that match the program's argument, if it has one. */
static inline void choose_tests(int argc, char **argv)
{
	cmocka_set_message_output(CM_OUTPUT_TAP);
	if (argc > 1)
		cmocka_set_test_filter(argv[1]);
}

#endif
