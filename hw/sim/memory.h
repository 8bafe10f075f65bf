/* SPDX-License-Identifier: MIT */
/* VRAM behind an AXI4 port: the model that every clock figure is measured against. */
#ifndef SE_SIM_MEMORY_H
#define SE_SIM_MEMORY_H

#include "dram.h"
#include "pins.h"

#define MAX_BURSTS 16
#define WRITE_BUFFER_BEATS (MAX_BURSTS * MAX_BURST_BEATS)

struct burst {
	uint64_t due; /* of the next read beat, or of the write's response */
	uint32_t address;
	uint8_t beats, id;
};

struct write_beat {
	uint32_t data[BEAT_WORDS];
	uint32_t strobes;
};

/* Each queue is a ring, indexed by counts of what has passed each point. */
struct memory {
	struct bus_slave pins;
	uint64_t now;
	uint32_t reads_taken, reads_done;
	uint32_t writes_taken, writes_booked, writes_done;
	uint32_t beats_taken, beats_booked, beats_stored;
	bool write_went_last;

	uint32_t latency, stall_threshold;
	uint64_t random;
	uint8_t *vram;
	size_t vram_bytes;
	struct se_sim_probes probes;

	struct dram dram;
	struct burst reads[MAX_BURSTS], writes[MAX_BURSTS];
	struct write_beat beats[WRITE_BUFFER_BEATS];
};

void memory_init(struct memory *memory, const struct se_sim_config *config);
void memory_configure(struct memory *memory, struct se_sim_memory timing);

/* Forgets the bursts under way, as a reset of the bus does. */
void memory_reset(struct memory *memory);

/* Completes this clock's transfers, and sets memory->pins for the next clock. */
void memory_clock(struct memory *memory, const struct bus_master *master);

static inline uint32_t memory_bursts_in_flight(const struct memory *memory)
{
	return memory->reads_taken - memory->reads_done + memory->writes_taken -
	       memory->writes_done;
}

#endif
