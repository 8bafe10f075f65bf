// SPDX-License-Identifier: MIT
#include "block.h"

#include <string.h>
#include <time.h>

#define RESET_CLOCKS 64

/* Enough for a write or the end of a job to reach the busy and interrupt pins. */
#define SETTLE_CLOCKS 3

/* A few microseconds: the longest that a register access waits for a running block. */
#define SLICE_CLOCKS 8

/* Sleeping at each hand-over of the lock would make a scan-out take many frames. */
#define SPIN_NS 100000

static void paint(struct canvas *canvas, const uint32_t *pixels)
{
	if (!canvas->rows_left)
		return;
	memcpy(canvas->row + canvas->x, pixels, BEAT_BYTES);
	canvas->x += BEAT_WORDS;
	if (canvas->x >= canvas->width && --canvas->rows_left) {
		canvas->x = 0;
		canvas->row += canvas->stride;
	}
}

static void check_rules(struct block *block)
{
	const struct se_sim_probes *probes = &block->memory.probes;
	const char *rule = bus_rules_check(&block->rules, &block->out.bus, &block->memory.pins);

	if (!block->out.busy && memory_bursts_in_flight(&block->memory))
		rule = "the block is idle with bursts in flight";
	if (rule)
		probes->rule_broken(probes->opaque, rule);
}

static inline void tick(struct block *block)
{
	bool irq = block->out.irq, busy = block->out.busy;

	if (block->memory.probes.rule_broken)
		check_rules(block);
	memory_clock(&block->memory, &block->out.bus);
	block->type->clock(block->model, &block->memory.pins, &block->out);

	if (block->out.pixels)
		paint(&block->canvas, block->out.pixels);
	if (block->out.irq && !irq)
		block->irq_rose = true;
	if (busy && !block->out.busy)
		block->runs_ended++;
}

static void tick_with_control(struct block *block)
{
	block->type->set_control(block->model, &block->control);
	tick(block);
}

static void settle(struct block *block)
{
	for (int i = 0; i < SETTLE_CLOCKS; i++)
		tick_with_control(block);
}

void block_reset(struct block *block)
{
	memory_reset(&block->memory);
	memset(&block->rules, 0, sizeof(block->rules));
	block->control.reset = true;
	block->type->set_control(block->model, &block->control);
	for (int i = 0; i < RESET_CLOCKS; i++)
		block->type->clock(block->model, &block->memory.pins, &block->out);
	block->control.reset = false;
	block->irq_rose = false;
	settle(block);
}

bool block_init(struct block *block, const struct model_type *type,
		const struct se_sim_config *config)
{
	block->type = type;
	block->model = type->create(&config->probes);
	if (!block->model)
		return false;
	block->mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
	block->released = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
	block->control.vram_mib = config->vram_bytes >> 20;
	memory_init(&block->memory, config);
	block_reset(block);
	return true;
}

void block_finish(struct block *block)
{
	if (block->model)
		block->type->destroy(block->model);
}

uint64_t now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

static void spin_lock(struct block *block)
{
	if (!pthread_mutex_trylock(&block->mutex))
		return;
	for (uint64_t end = now_ns() + SPIN_NS; now_ns() < end;)
		if (!pthread_mutex_trylock(&block->mutex))
			return;
	pthread_mutex_lock(&block->mutex);
}

static void lend_lock(struct block *block)
{
	unsigned int loans = block->loans;

	pthread_mutex_unlock(&block->mutex);
	for (uint64_t end = now_ns() + SPIN_NS; block->loans == loans && now_ns() < end;)
		continue;
	spin_lock(block);
	if (block->loans == loans)
		pthread_cond_wait(&block->released, &block->mutex);
}

void block_lock(struct block *block)
{
	block->waiters++;
	spin_lock(block);
	block->loans++;
	block->waiters--;
}

void block_unlock(struct block *block)
{
	pthread_mutex_unlock(&block->mutex);
	pthread_cond_broadcast(&block->released);
}

/* Drives the valid pins that are set in block->control until the response comes. */
static uint32_t transfer(struct block *block)
{
	for (;;) {
		struct register_pins pins;

		tick_with_control(block);
		pins = block->type->register_pins(block->model);
		if (pins.rvalid || pins.bvalid)
			return pins.rdata;
		block->control.arvalid &= !pins.arready;
		block->control.awvalid &= !pins.awready;
		block->control.wvalid &= !pins.wready;
	}
}

uint32_t block_read(struct block *block, uint32_t offset)
{
	block->control.address = offset;
	block->control.arvalid = true;
	return transfer(block);
}

void block_write(struct block *block, uint32_t offset, uint32_t value)
{
	block->control.address = offset;
	block->control.wdata = value;
	block->control.awvalid = true;
	block->control.wvalid = true;
	transfer(block);
	settle(block);
}

void block_pulse(struct block *block, bool *pin)
{
	*pin = true;
	tick_with_control(block);
	*pin = false;
	settle(block);
}

uint64_t block_run_turn(struct block *block, uint64_t clocks)
{
	uint64_t done = 0;

	while (done < clocks && block->out.busy) {
		tick(block);
		done++;
		if (block->memory.now % SLICE_CLOCKS == 0 && block->waiters) {
			lend_lock(block);
			break;
		}
	}
	if (!block->out.busy)
		settle(block);
	return done;
}

void block_run(struct block *block, uint64_t clocks)
{
	while (clocks && block->out.busy)
		clocks -= block_run_turn(block, clocks);
}
