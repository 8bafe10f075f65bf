/* SPDX-License-Identifier: MIT */
/* The benchmark scenes drawn on the CPU, by libraries that a game might use instead. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include "bench_world.h"

/* How a picture is drawn. A transparent pixel is 0. */
enum peer_mode {
	PEER_COPY,
	PEER_OVER,
	PEER_ADD,
	PEER_MULTIPLY
};

struct peer_picture {
	uint32_t *pixels;
	int width, height;
	enum peer_mode mode;
	void *handle;
};

struct peer {
	const char *name;
	int multiply_error; /* in a channel, against the card's rounding */
	void *(*wrap)(const struct peer_picture *picture);
	void (*release)(void *handle);
	void (*clip)(const struct peer_picture *target, int left, int width);
	void (*fill)(const struct peer_picture *target, uint32_t colour);
	void (*blit)(const struct peer_picture *picture, const struct peer_picture *target, int x,
		     int y);
};

extern const struct peer sdl2_peer, pixman_peer;

/*
 * Converts all of a world's art beforehand, turns it to every angle, and joins each layer's tiles
 * into blocks of this many cells a side. The screen's pixels stay the caller's.
 */
struct painter *painter_create(const struct peer *peer, struct world *world, int block_cells,
			       uint32_t *screen);
void painter_destroy(struct painter *painter);

/* Draws the world as it is. */
void painter_frame(struct painter *painter);

#endif
