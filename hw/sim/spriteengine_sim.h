/* SPDX-License-Identifier: MIT */
/*
 * The card without silicon: the Verilated engine and scan-out, and a model of their memory.
 * Apart from se_sim_destroy(), any call may be made from any thread.
 */
#ifndef SPRITEENGINE_SIM_H
#define SPRITEENGINE_SIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct se_sim;

/* All zero is the standard memory model, against which every clock figure is measured. */
struct se_sim_memory {
	uint32_t extra_latency; /* clocks on top of the standard 30 */
	uint32_t stall_percent; /* how often each channel refuses or withholds a transfer */
	uint32_t stall_seed;
	uint32_t extra_beat_clocks; /* 1 halves the bandwidth, 3 quarters it */
};

/* For testing the RTL. All zero is off. The callbacks run inside a clock of either block. */
struct se_sim_probes {
	uint32_t power_on_seed; /* registers and on-chip memories start random instead of zero */
	const char *waveform; /* the engine's FST file, in a model built with tracing */
	const char *coverage; /* a folder for counts, in a model built with coverage */

	/* Called for each beat that memory takes; bit n of bytes stands for address + n. */
	void (*access)(void *opaque, bool write, uint32_t address, uint32_t bytes);

	/* Turns on the AXI rule checks, and is called with each rule that a block breaks. */
	void (*rule_broken)(void *opaque, const char *rule);
	void *opaque;
};

struct se_sim_config {
	void *vram; /* the caller's, and must outlive the card */
	size_t vram_bytes; /* whole MiB */
	struct se_sim_memory memory;

	/* Run the engine in a thread that sleeps when idle. Otherwise call se_sim_run(). */
	bool threaded;

	/*
	 * Optional. Called when either block's interrupt line rises, from the engine's thread or
	 * from inside a call below, with none of the card's locks held. It must not call back into
	 * the card.
	 */
	void (*interrupt)(void *opaque);

	/* Optional. Time since the last vblank began, in 1/65536 of a frame, for DISPLAY_BEAM. */
	uint32_t (*frame_phase)(void *opaque);
	void *opaque;

	struct se_sim_probes probes;
};

/* What the display has latched. */
struct se_sim_display {
	bool enabled;
	bool wants_crc; /* the CRC interrupt is enabled, so every frame must be scanned out */
	uint32_t width, height;
	uint32_t base, pitch;
	uint32_t cursor_base, cursor_bytes; /* 0 bytes when there is no cursor */

	/* Differs from before whenever a commit has latched or a job has ended since. */
	uint32_t generation;
};

/* Returns a card just out of reset, or NULL with errno set. */
struct se_sim *se_sim_create(const struct se_sim_config *config);
void se_sim_destroy(struct se_sim *sim);

/* Resets both blocks, as at power-on. VRAM is left alone. */
void se_sim_reset(struct se_sim *sim);

/* One AXI4-Lite transfer at an offset in the register BAR. It runs the block a few clocks. */
uint32_t se_sim_read(struct se_sim *sim, uint32_t offset);
void se_sim_write(struct se_sim *sim, uint32_t offset, uint32_t value);

/* Changes the engine's memory model, from the next clock on. */
void se_sim_set_memory(struct se_sim *sim, struct se_sim_memory memory);

/* Runs the engine for at most this many clocks, and returns whether it is still busy. */
bool se_sim_run(struct se_sim *sim, uint64_t clocks);

#define SE_SIM_UNLIMITED UINT64_MAX

/* Caps the engine thread's clocks per second; 0 stalls it. Register accesses still work. */
void se_sim_limit_clock(struct se_sim *sim, uint64_t hz);

/*
 * Begins vertical blanking, in place of the output stage: latches a commit and raises the
 * interrupt. Takes a few clocks, but first waits for a scan-out in progress, so that a buffer is
 * never handed back while it is being read.
 */
void se_sim_vblank(struct se_sim *sim);
struct se_sim_display se_sim_display(struct se_sim *sim);

/*
 * Runs the scan-out RTL for one frame into XRGB8888 rows, stride pixels apart. Returns false and
 * draws nothing if the display is off or its mode is not width x height.
 */
bool se_sim_scan_out(struct se_sim *sim, uint32_t *pixels, uint32_t width, uint32_t height,
		     size_t stride);

#ifdef __cplusplus
}
#endif

#endif
