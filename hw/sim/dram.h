/* SPDX-License-Identifier: MIT */
/* When a DDR3-like device has its data bus free for a burst. Times are engine clocks. */
#ifndef SE_SIM_DRAM_H
#define SE_SIM_DRAM_H

#include "spriteengine_sim.h"

#define DRAM_BANKS 8

struct dram {
	uint32_t beat_clocks;
	uint64_t bus_free, next_refresh;
	bool writing;
	uint32_t open_row[DRAM_BANKS]; /* the row's number plus one, or 0 */

	/* The reads of a display that shares the device. */
	struct {
		struct se_sim_display mode;
		uint64_t due, interval; /* in 1/256 clocks; interval 0 is off */
		uint32_t x, y;
	} scan;
};

void dram_init(struct dram *dram, uint32_t beat_clocks);

/* From now on, leaves the bus to scan-out for as long as this mode needs at 60 Hz. */
void dram_share_with(struct dram *dram, uint64_t now, const struct se_sim_display *mode);

/* Books the bus for a burst, first come first served, and returns the clock of its first beat. */
uint64_t dram_book(struct dram *dram, uint64_t now, bool write, uint32_t address, uint32_t beats);

#endif
