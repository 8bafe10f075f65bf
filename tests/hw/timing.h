/* SPDX-License-Identifier: MIT */
/* Samples of a time, and the `key value` lines that give their median and spread. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MOST_SAMPLES 1001

struct samples {
	int count;
	double total, seconds[MOST_SAMPLES];
};

static inline double seconds_on(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return now.tv_sec + now.tv_nsec * 1e-9;
}

static inline double wall_seconds(void)
{
	return seconds_on(CLOCK_MONOTONIC);
}

static inline double cpu_seconds(void)
{
	return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

static inline void add_sample(struct samples *samples, double seconds)
{
	samples->seconds[samples->count++] = seconds;
	samples->total += seconds;
}

/* Runs are bounded by time: the deadline is on wall_seconds(). */
static inline bool wants_more(const struct samples *samples, int least, double deadline)
{
	return samples->count < least ||
	       (samples->count < MOST_SAMPLES && wall_seconds() < deadline);
}

static inline int compare_samples(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) -
	       (*(const double *)a < *(const double *)b);
}

static inline double median(struct samples *samples)
{
	qsort(samples->seconds, samples->count, sizeof(double), compare_samples);
	return samples->seconds[samples->count / 2];
}

static inline void print_figure(const char *name, const char *key, double value)
{
	int decimals = value == (long)value ? 0 : value < 1 ? 4 : value < 10 ? 2 : value < 1000;

	printf("%s.%s %.*f\n", name, key, decimals, value);
}

/* The value is made from the samples' median. Their interquartile range follows, in % of that. */
static inline void print_with_spread(const char *name, const char *key, double value,
				     struct samples *samples)
{
	double middle = median(samples);
	int quarter = samples->count / 4;

	print_figure(name, key, value);
	printf("%s.%s_spread %.1f\n", name, key,
	       100 * (samples->seconds[samples->count - 1 - quarter] - samples->seconds[quarter]) /
		       middle);
}

#endif
