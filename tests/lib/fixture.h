/* SPDX-License-Identifier: MIT */
/* What the library's tests share: an engine, art made from a seed, and the picture expected. */
#ifndef TESTS_LIB_FIXTURE_H
#define TESTS_LIB_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <spriteengine.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
	WIDTH = 64,
	HEIGHT = 48
};

#define RED SE_RGB(255, 0, 0)
#define GREEN SE_RGB(0, 255, 0)
#define BLUE SE_RGB(0, 0, 255)

/* Open on the backend that SE_BACKEND names, or else headless, with its first frame begun. */
extern se_engine *se;

/* Each test has a fresh engine and an empty working folder, and must leave no error behind. */
int set_up(void **state);
int tear_down(void **state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

/* Closes the engine and opens another. */
void reopen(se_config config);

struct group {
	const char *name;
	const struct CMUnitTest *tests;
	size_t count;
};

#define GROUP(name, ...)                                                \
	static const struct CMUnitTest name##_list[] = { __VA_ARGS__ }; \
	const struct group name##_group = { #name, name##_list, COUNT_OF(name##_list) }

/* Runs the groups that the arguments name, as one TAP plan. */
int run_groups(const struct group *const *groups, size_t count, char **names);

/* From least to most, both included; the same sequence in every test. */
int roll(int least, int most);

struct art {
	int width, height;
	se_colour *pixels; /* freed after the test */
	se_image *image;
};

/* Noise of this many colours, or of any if that is 0, some of them translucent or clear. */
struct art make_art(int width, int height, int colours);
se_image *make_solid(int width, int height, se_colour colour);

/* Premultiplied, and black at the start of each frame. */
extern uint32_t expected[HEIGHT][WIDTH];

/* The blend modes as docs/card.md states them. Pixels off the screen are ignored. */
void paint_tinted(int x, int y, se_colour colour, se_blend blend, se_colour tint);
void paint(int x, int y, se_colour colour);
void paint_rect(se_rect rect, se_colour colour);
void paint_art(struct art art, int x, int y, unsigned int flip);

/* Presents the frame and returns its pixels. */
const se_colour (*show(void))[WIDTH];

/* Presents the frame, and compares it with what was painted. */
#define assert_frame() assert_frame_at(__FILE__, __LINE__)
void assert_frame_at(const char *file, int line);

/* Takes the error, which must hold this text. */
#define assert_error(text) assert_error_at(text, __FILE__, __LINE__)
void assert_error_at(const char *text, const char *file, int line);

/* Runs frames until the condition holds, for as long as even a loaded machine could need. */
#define run_until(condition)                                         \
	for (int frames_left = 3600; !(condition); frames_left--) {  \
		if (!frames_left || !se_frame(se))                   \
			fail_msg("never came true: %s", #condition); \
	}

void write_file(const char *path, const void *data, size_t size);
void write_text(const char *path, const char *text);

#endif
