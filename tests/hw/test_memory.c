// SPDX-License-Identifier: MIT
/* The memory model keeps its stated figures, and the bus rule checks catch what they should. */
#include "bus_rules.h"
#include "memory.h"
#include "testing.h"

#include <string.h>

#define LONG_RUN 780000

static uint8_t vram[1 << 20];
static struct memory memory;
static struct bus_master master;
static uint32_t data[BEAT_WORDS] = { 0x44332211 };

static int power_on(void **state)
{
	(void)state;
	memory_init(&memory, &(struct se_sim_config){ .vram = vram, .vram_bytes = sizeof(vram) });
	master = (struct bus_master){ .rready = true, .bready = true, .wdata = data };
	memory_clock(&memory, &master);
	return 0;
}

static int power_off(void **state)
{
	(void)state;
	memset(vram, 0, sizeof(vram));
	return 0;
}

/* Makes one single-beat transfer and returns the clocks until its response. */
static uint32_t latency(bool write, uint32_t address)
{
	uint32_t clocks = 0;

	master.araddr = master.awaddr = address;
	master.arvalid = !write;
	master.awvalid = master.wvalid = master.wlast = write;
	do {
		memory_clock(&memory, &master);
		master.arvalid = master.awvalid = master.wvalid = false;
		clocks++;
	} while (!memory.pins.rvalid && !memory.pins.bvalid);
	return clocks;
}

/* Reads as fast as it may, and returns the beats that come in LONG_RUN clocks. */
static uint32_t stream(uint32_t beats, uint32_t address_step)
{
	uint32_t received = 0;

	master.arvalid = true;
	master.arlen = beats - 1;
	for (uint32_t clock = 0; clock < LONG_RUN; clock++) {
		bool taken = memory.pins.arready;

		received += memory.pins.rvalid;
		memory_clock(&memory, &master);
		assert_true(memory_bursts_in_flight(&memory) <= 16);
		if (taken)
			master.araddr = (master.araddr + address_step) % sizeof(vram);
	}
	return received;
}

static void assert_near(uint32_t value, uint32_t expected)
{
	assert_in_range(value, expected - 100, expected + 100);
}

TEST(latency_is_30_plus_3_for_a_row_and_2_for_a_turn)
{
	assert_int_equal(latency(false, 0), 33);
	assert_int_equal(latency(false, 4064), 30);
	assert_int_equal(latency(false, 7 * 4096), 33);
	assert_int_equal(latency(false, 0), 30);
	assert_int_equal(latency(false, 8 * 4096), 33);
	assert_int_equal(latency(true, 8 * 4096), 32);
	assert_int_equal(latency(true, 8 * 4096), 30);
	assert_int_equal(latency(false, 0), 35);
	memory_configure(&memory, (struct se_sim_memory){ .extra_latency = 70 });
	assert_int_equal(latency(false, 0), 100);
}

TEST(refresh_takes_30_of_780_clocks_and_closes_the_row)
{
	assert_near(stream(8, 0), LONG_RUN / 780 * (780 - 30 - 3));
}

TEST(a_row_miss_idles_the_bus)
{
	assert_near(stream(8, 8 * 4096), LONG_RUN / 780 * 750 * 8 / 11);
}

TEST(sixteen_bursts_cannot_hide_the_latency_of_single_beats)
{
	assert_in_range(stream(1, 0), LONG_RUN * 15 / 32, LONG_RUN * 16 / 30);
}

TEST(narrow_memory_is_slower_in_proportion)
{
	memory_configure(&memory, (struct se_sim_memory){ .extra_beat_clocks = 3 });
	assert_near(stream(8, 0), LONG_RUN / 780 * 747 / 4);
}

TEST(scan_out_takes_what_its_mode_needs)
{
	const struct se_sim_display hd = { true, .width = 1280, .height = 720, .pitch = 5120 };
	uint32_t beats = (uint64_t)1280 * 720 / 8 * 60 * LONG_RUN / 100000000;

	/* Each of its bursts may also cost a row miss, and one more on the way back. */
	dram_share_with(&memory.dram, memory.now, &hd);
	assert_in_range(LONG_RUN / 780 * 747 - stream(8, 0), beats, beats * 14 / 8);
}

TEST(a_write_stores_only_its_bytes_and_errors_are_reported)
{
	master.wstrb = 0x6;
	latency(true, 64);
	assert_memory_equal(vram + 64, "\0\x22\x33\0", 4);
	assert_int_equal(memory.pins.bresp, 0);
	latency(true, sizeof(vram));
	assert_int_equal(memory.pins.bresp, 2);
	latency(false, UINT32_MAX - 31);
	assert_int_equal(memory.pins.rresp, 2);
}

static const char *verdict(struct bus_master first, struct bus_master second, bool ready)
{
	const struct bus_slave slave = { .arready = ready, .awready = ready, .wready = ready };
	struct bus_rules rules = { 0 };

	first.wdata = second.wdata = data;
	assert_null(bus_rules_check(&rules, &first, &slave));
	return bus_rules_check(&rules, &second, &slave);
}

TEST(the_rule_checks_catch_each_breach)
{
	const struct bus_master idle = { 0 }, read = { .arvalid = true };
	const struct bus_master address = { .awvalid = true, .awlen = 1 };
	const struct bus_master beat = { .wvalid = true, .wlast = true };

	assert_null(verdict(read, read, false));
	assert_null(verdict(read, idle, true));
	assert_string_equal(verdict(read, idle, false), "AR changed while it waited");
	assert_string_equal(verdict(address, idle, false), "AW changed while it waited");
	assert_string_equal(verdict(beat, idle, false), "W changed while it waited");
	assert_string_equal(verdict(beat, address, true), "WLAST disagrees with AWLEN");
	assert_non_null(verdict(
		idle, (struct bus_master){ .arvalid = true, .araddr = 224, .arlen = 1 }, true));
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		CASE(latency_is_30_plus_3_for_a_row_and_2_for_a_turn),
		CASE(refresh_takes_30_of_780_clocks_and_closes_the_row),
		CASE(a_row_miss_idles_the_bus),
		CASE(sixteen_bursts_cannot_hide_the_latency_of_single_beats),
		CASE(narrow_memory_is_slower_in_proportion),
		CASE(scan_out_takes_what_its_mode_needs),
		CASE(a_write_stores_only_its_bytes_and_errors_are_reported),
		CASE(the_rule_checks_catch_each_breach),
	};

	choose_tests(argc, argv);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
