/* SPDX-License-Identifier: MIT */
/* A DVI receiver: decodes TMDS symbols into frames, and measures their timing. */
#ifndef MONITOR_H
#define MONITOR_H

#include "spriteengine_hw.h"

#include <stdbool.h>
#include <stdint.h>

/* In pixel clocks for x and lines for y. */
struct raster_axis {
	uint32_t visible, front, sync, back;
};

struct raster {
	struct raster_axis x, y;
	bool positive_sync;
};

/* Starts as all zero but for the expected raster. */
struct monitor {
	struct raster raster;
	uint32_t frames; /* whole ones, each counted as its last pixel arrives */
	const char *problem; /* the first since it locked on */
	uint32_t pixels[SE_HW_MAX_MODE_WIDTH * SE_HW_MAX_MODE_HEIGHT];

	bool locked, vsync;
	uint32_t x, y;
	int disparity[3];
};

/* Takes one pixel clock's three symbols. It locks on to the first vsync pulse. */
void monitor_receive(struct monitor *monitor, uint32_t symbols);

#endif
