/* SPDX-License-Identifier: MIT */
/*
 * Seeded random numbers (splitmix64) that are the same on every machine. Roll only once in an
 * expression, since C leaves the order of operands open.
 */
#ifndef DICE_H
#define DICE_H

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

struct dice {
	uint64_t state;
};

static inline uint32_t roll(struct dice *dice)
{
	uint64_t z = dice->state += 0x9e3779b97f4a7c15;

	z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
	z = (z ^ z >> 27) * 0x94d049bb133111eb;
	return (z ^ z >> 31) >> 32;
}

/* Both ends included. */
static inline int32_t roll_between(struct dice *dice, int32_t low, int32_t high)
{
	int64_t choices = (int64_t)high - low + 1;

	assert(choices > 0);
	return (int32_t)(low + roll(dice) % choices);
}

static inline bool one_in(struct dice *dice, uint32_t n)
{
	return roll(dice) % n == 0;
}

#define ROLL_AMONG(dice, ...) \
	((const int64_t[]){ __VA_ARGS__ })[roll(dice) % (sizeof((int64_t[]){ __VA_ARGS__ }) / 8)]

#endif
