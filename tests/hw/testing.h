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

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* A test between its file's power_on() and power_off(). */
#define CASE(name) cmocka_unit_test_setup_teardown(name, power_on, power_off)

/* Speaks TAP, and runs only the cases that match the program's argument, if it has one. */
static inline void choose_tests(int argc, char **argv)
{
	cmocka_set_message_output(CM_OUTPUT_TAP);
	if (argc > 1)
		cmocka_set_test_filter(argv[1]);
}

#endif
