// SPDX-License-Identifier: MIT
#include "dram.h"

#include "pins.h"

#include <string.h>
#include <sys/param.h>

#define ROW_BYTES 4096
#define ROW_MISS_CLOCKS 3
#define TURN_CLOCKS 2
#define REFRESH_CLOCKS 30
#define REFRESH_INTERVAL 780

#define FRAME_CLOCKS (100000000 / 60)
#define SCAN_FRACTION 256
#define BURST_PIXELS (MAX_BURST_BEATS * BEAT_WORDS)

void dram_init(struct dram *dram, uint32_t beat_clocks)
{
	*dram = (struct dram){ .beat_clocks = beat_clocks, .next_refresh = REFRESH_INTERVAL };
}

void dram_share_with(struct dram *dram, uint64_t now, const struct se_sim_display *mode)
{
	uint64_t bursts = (uint64_t)howmany(mode->width, BURST_PIXELS) * mode->height;

	if (!mode->enabled || !bursts) {
		dram->scan.interval = 0;
		return;
	}
	if (!dram->scan.interval || mode->width != dram->scan.mode.width ||
	    mode->height != dram->scan.mode.height) {
		dram->scan.due = now * SCAN_FRACTION;
		dram->scan.x = 0;
		dram->scan.y = 0;
	}
	/* The cursor's few rows are charged as more bursts of the frame. */
	bursts += mode->cursor_bytes / (MAX_BURST_BEATS * BEAT_BYTES);
	dram->scan.mode = *mode;
	dram->scan.interval = (uint64_t)FRAME_CLOCKS * SCAN_FRACTION / bursts;
}

static uint64_t occupy(struct dram *dram, uint64_t now, bool write, uint32_t address,
		       uint32_t beats)
{
	uint32_t *open_row = &dram->open_row[address / ROW_BYTES % DRAM_BANKS];
	uint32_t row = address / ROW_BYTES / DRAM_BANKS + 1;
	uint64_t start = MAX(now, dram->bus_free);

	if (*open_row != row)
		start += ROW_MISS_CLOCKS;
	if (dram->writing != write)
		start += TURN_CLOCKS;
	*open_row = row;
	dram->writing = write;
	dram->bus_free = start + (uint64_t)beats * dram->beat_clocks;
	return start;
}

static void refresh(struct dram *dram)
{
	dram->bus_free = MAX(dram->bus_free, dram->next_refresh) + REFRESH_CLOCKS;
	dram->next_refresh += REFRESH_INTERVAL;
	memset(dram->open_row, 0, sizeof(dram->open_row));
}

static void scan_one_burst(struct dram *dram)
{
	const struct se_sim_display *mode = &dram->scan.mode;
	uint32_t pixels = MIN(BURST_PIXELS, mode->width - dram->scan.x);

	occupy(dram, dram->scan.due / SCAN_FRACTION, false,
	       mode->base + dram->scan.y * mode->pitch + dram->scan.x * 4,
	       howmany(pixels, BEAT_WORDS));
	dram->scan.due += dram->scan.interval;
	dram->scan.x += pixels;
	if (dram->scan.x == mode->width) {
		dram->scan.x = 0;
		dram->scan.y = (dram->scan.y + 1) % mode->height;
	}
}

uint64_t dram_book(struct dram *dram, uint64_t now, bool write, uint32_t address, uint32_t beats)
{
	/* Refresh cuts into the queue between bursts. Scan-out takes its turn like the engine. */
	for (;;) {
		uint64_t scan = dram->scan.interval ? dram->scan.due / SCAN_FRACTION : UINT64_MAX;

		if (dram->next_refresh <= MAX(MIN(now, scan), dram->bus_free))
			refresh(dram);
		else if (scan <= now)
			scan_one_burst(dram);
		else
			return occupy(dram, now, write, address, beats);
	}
}
