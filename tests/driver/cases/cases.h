/* SPDX-License-Identifier: MIT */
/* Each file here is a group of tests that run in the guest. */
#ifndef DRIVER_TESTS_CASES_H
#define DRIVER_TESTS_CASES_H

#include <string.h>
#include <unistd.h>

#include "host.h"
#include "scene.h"
#include "screen.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

struct group {
	const char *name;
	const struct CMUnitTest *tests;
	size_t count;
};

/* main.c finds the groups by their section. */
#define GROUP(name, ...)                                                 \
	static const struct CMUnitTest tests[] = { __VA_ARGS__ };        \
	static const struct group group = { name, tests, COUNT(tests) }; \
	__attribute__((used, section("groups"))) static const struct group *entry = &group

/* A busy host falls far short of a limit, and must still not look like a hang to the driver. */
#define CRAWL_HZ 100000

/*
 * Slows card 0 to a crawl, and gives it a long job on a file of its own. Until release_engine(),
 * the card makes progress but no later job starts. Returns the long job's fence.
 */
int hold_engine(void);
void release_engine(void);

/* A line of the driver's `engine` file in debugfs, such as "resets:". */
uint64_t engine_count(const char *label);

/* Runs the function in a child, which dies of SIGABRT if an assertion fails. */
pid_t start_child(void (*function)(unsigned int), unsigned int argument);
void expect_child_passes(pid_t child);

#endif
