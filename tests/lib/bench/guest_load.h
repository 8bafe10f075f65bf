/* SPDX-License-Identifier: MIT */
/* How busy the guest's one CPU is while something is done once a frame. */
#ifndef BENCH_GUEST_LOAD_H
#define BENCH_GUEST_LOAD_H

#include "peer.h"
#include "timing.h"

/* Frames overlap, so a sample spans several. */
#define SAMPLE_SECONDS 0.2
#define LEAST_SAMPLES 5

/* A frame's wall time, and the part of it in which the CPU was not idle. */
struct guest_load {
	struct samples wall, cpu;
};

void guest_load_measure(struct guest_load *load, void (*frame)(void *), void *context,
			double seconds);

/* Of a program that does nothing but wake this often. */
void guest_load_of_sleeping(struct guest_load *load, double frame_seconds);

/* Of a peer that draws straight into the first card's frame buffer, and flips after each frame. */
void guest_load_of_showing(struct guest_load *load, const struct peer *peer,
			   const struct bench_scene *scene, int block_cells);

#endif
