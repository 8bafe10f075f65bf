// SPDX-License-Identifier: MIT
#include "memory.h"

#include <string.h>
#include <sys/param.h>

#define LATENCY 30
#define OKAY 0
#define SLVERR 2

/* Each channel stalls on its own 12 bits of one random number a clock. */
enum channel {
	CHANNEL_AR,
	CHANNEL_R,
	CHANNEL_AW,
	CHANNEL_W,
	CHANNEL_B,
	CHANNELS,
};
#define STALL_BITS 12
#define STALL_RANGE (1u << STALL_BITS)

void memory_init(struct memory *memory, const struct se_sim_config *config)
{
	*memory = (struct memory){
		.vram = config->vram,
		.vram_bytes = config->vram_bytes,
		.probes = config->probes,
	};
	dram_init(&memory->dram, 1);
	memory_configure(memory, config->memory);
}

void memory_configure(struct memory *memory, struct se_sim_memory timing)
{
	memory->latency = LATENCY + timing.extra_latency;
	memory->stall_threshold = MIN(timing.stall_percent, 100) * STALL_RANGE / 100;
	memory->random = (timing.stall_seed + 1ull) * 0x9e3779b97f4a7c15;
	memory->dram.beat_clocks = 1 + timing.extra_beat_clocks;
}

void memory_reset(struct memory *memory)
{
	memory->pins = (struct bus_slave){ 0 };
	memory->reads_done = memory->reads_taken;
	memory->writes_done = memory->writes_booked = memory->writes_taken;
	memory->beats_stored = memory->beats_booked = memory->beats_taken;
}

/* A bit for each channel that stalls in the next clock. */
static uint32_t draw_stalls(struct memory *memory)
{
	uint32_t stalls = 0;

	memory->random ^= memory->random << 13;
	memory->random ^= memory->random >> 7;
	memory->random ^= memory->random << 17;
	for (uint32_t channel = 0; channel < CHANNELS; channel++) {
		uint32_t draw = (memory->random >> (channel * STALL_BITS)) % STALL_RANGE;

		stalls |= (uint32_t)(draw < memory->stall_threshold) << channel;
	}
	return stalls;
}

static bool in_vram(const struct memory *memory, uint32_t address)
{
	return (size_t)address + BEAT_BYTES <= memory->vram_bytes;
}

static struct burst new_burst(uint32_t address, uint8_t len, uint8_t id)
{
	return (struct burst){ .address = address, .beats = len % MAX_BURST_BEATS + 1, .id = id };
}

static void take_read(struct memory *memory, const struct bus_master *master)
{
	struct burst *read = &memory->reads[memory->reads_taken++ % MAX_BURSTS];

	*read = new_burst(master->araddr, master->arlen, master->arid);
	read->due = dram_book(&memory->dram, memory->now, false, read->address, read->beats) +
		    memory->latency;
	if (in_vram(memory, read->address))
		__builtin_prefetch(memory->vram + read->address);
}

static void offer_read_beat(struct memory *memory)
{
	struct burst *read = &memory->reads[memory->reads_done % MAX_BURSTS];
	struct bus_slave *pins = &memory->pins;

	if (read->due > memory->now)
		return;
	pins->rvalid = true;
	pins->rid = read->id;
	pins->rlast = --read->beats == 0;
	if (in_vram(memory, read->address)) {
		pins->rresp = OKAY;
		memcpy(pins->rdata, memory->vram + read->address, BEAT_BYTES);
	} else {
		pins->rresp = SLVERR;
		memset(pins->rdata, 0, BEAT_BYTES);
	}
	if (memory->probes.access)
		memory->probes.access(memory->probes.opaque, false, read->address, UINT32_MAX);
	read->address += BEAT_BYTES;
	read->due += memory->dram.beat_clocks;
}

/* A write goes to the device once its address and all its data are here. */
static void book_write(struct memory *memory)
{
	struct burst *write = &memory->writes[memory->writes_booked % MAX_BURSTS];

	if (memory->beats_taken - memory->beats_booked < write->beats)
		return;
	dram_book(&memory->dram, memory->now, true, write->address, write->beats);
	write->due = memory->dram.bus_free - 1 + memory->latency;
	memory->beats_booked += write->beats;
	memory->writes_booked++;
}

static void store_beat(uint8_t *to, const struct write_beat *beat)
{
	if (beat->strobes == UINT32_MAX) {
		memcpy(to, beat->data, BEAT_BYTES);
		return;
	}
	for (uint32_t byte = 0; byte < BEAT_BYTES; byte++)
		if (beat->strobes >> byte & 1)
			to[byte] = ((const uint8_t *)beat->data)[byte];
}

/* VRAM changes as late as AXI allows, so a job that ends before its last response shows. */
static void offer_write_response(struct memory *memory)
{
	const struct burst *write = &memory->writes[memory->writes_done % MAX_BURSTS];

	if (write->due > memory->now)
		return;
	memory->pins.bvalid = true;
	memory->pins.bresp = OKAY;
	for (uint32_t i = 0; i < write->beats; i++) {
		const struct write_beat *beat =
			&memory->beats[memory->beats_stored++ % WRITE_BUFFER_BEATS];
		uint32_t address = write->address + i * BEAT_BYTES;

		if (in_vram(memory, address))
			store_beat(memory->vram + address, beat);
		else
			memory->pins.bresp = SLVERR;
		if (memory->probes.access)
			memory->probes.access(memory->probes.opaque, true, address, beat->strobes);
	}
}

static void complete_transfers(struct memory *memory, const struct bus_master *master)
{
	struct bus_slave *pins = &memory->pins;

	if (pins->rvalid && master->rready) {
		pins->rvalid = false;
		memory->reads_done += pins->rlast;
	}
	if (pins->bvalid && master->bready) {
		pins->bvalid = false;
		memory->writes_done++;
	}
	if (master->arvalid && pins->arready) {
		take_read(memory, master);
		memory->write_went_last = false;
	}
	if (master->awvalid && pins->awready) {
		memory->writes[memory->writes_taken++ % MAX_BURSTS] =
			new_burst(master->awaddr, master->awlen, 0);
		memory->write_went_last = true;
	}
	if (master->wvalid && pins->wready) {
		struct write_beat *beat =
			&memory->beats[memory->beats_taken++ % WRITE_BUFFER_BEATS];

		memcpy(beat->data, master->wdata, BEAT_BYTES);
		beat->strobes = master->wstrb;
	}
	if (memory->writes_booked != memory->writes_taken)
		book_write(memory);
}

void memory_clock(struct memory *memory, const struct bus_master *master)
{
	struct bus_slave *pins = &memory->pins;
	uint32_t stalls = memory->stall_threshold ? draw_stalls(memory) : 0;
	uint32_t room;
	bool last_is_for_write;

	complete_transfers(memory, master);
	memory->now++;

	if (memory->reads_done != memory->reads_taken && !pins->rvalid &&
	    !(stalls >> CHANNEL_R & 1))
		offer_read_beat(memory);
	if (memory->writes_done != memory->writes_booked && !pins->bvalid &&
	    !(stalls >> CHANNEL_B & 1))
		offer_write_response(memory);

	pins->wready = memory->beats_taken - memory->beats_stored < WRITE_BUFFER_BEATS &&
		       !(stalls >> CHANNEL_W & 1);
	room = MAX_BURSTS - memory_bursts_in_flight(memory);
	if (room > 1 && !stalls) {
		pins->arready = pins->awready = true;
		return;
	}
	/* Reads and writes take turns at the last free place. */
	last_is_for_write = master->awvalid && !(master->arvalid && memory->write_went_last);
	pins->arready = room > last_is_for_write && !(stalls >> CHANNEL_AR & 1);
	pins->awready = room > !last_is_for_write && !(stalls >> CHANNEL_AW & 1);
}
