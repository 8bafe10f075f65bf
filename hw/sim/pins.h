/* SPDX-License-Identifier: MIT */
/* The pins of a Verilated block during one clock, as C sees them. */
#ifndef SE_SIM_PINS_H
#define SE_SIM_PINS_H

#include <stdbool.h>
#include <stdint.h>

#define BEAT_BYTES 32
#define BEAT_WORDS 8
#define MAX_BURST_BEATS 8

/* The memory port's AXI4 signals that the block drives. */
struct bus_master {
	bool arvalid, rready, awvalid, wvalid, wlast, bready;
	uint8_t arid, arlen, awlen;
	uint32_t araddr, awaddr, wstrb;
	const uint32_t *wdata; /* valid until the next clock */
};

/* Those that memory drives. */
struct bus_slave {
	bool arready, rvalid, rlast, awready, wready, bvalid;
	uint8_t rid, rresp, bresp;
	uint32_t rdata[BEAT_WORDS];
};

/* The inputs that seldom change. The host is always ready for an AXI4-Lite response. */
struct control_pins {
	bool reset;
	bool awvalid, wvalid, arvalid;
	uint16_t address;
	uint32_t wdata;
	uint16_t vram_mib;
	bool vblank, frame_start;
	uint16_t beam;
};

struct register_pins {
	bool awready, wready, bvalid, arready, rvalid;
	uint32_t rdata;
};

struct output_pins {
	struct bus_master bus;
	bool irq, busy;
	const uint32_t *pixels; /* eight, or NULL; valid until the next clock */
};

#endif
