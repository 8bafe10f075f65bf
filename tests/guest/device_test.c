// SPDX-License-Identifier: MIT
/* The QEMU device, through its registers. The guest has two cards on root ports and no driver. */
#include <linux/pci_regs.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "bare_card.h"
#include "host.h"

#include <cmocka.h>

#define WIDTH 320
#define HEIGHT 200
#define PIXELS (WIDTH * HEIGHT)
#define FRAME_BYTES (PIXELS * sizeof(uint32_t))
#define MIB (1 << 20)
#define SECOND_FRAME MIB
#define CURSOR FRAME_BYTES
#define JOB (2 * MIB)
#define MAILBOX (3 * MIB)
#define MESSAGE 0x5e

static struct bare_card cards[2];
static struct bare_card *const card = &cards[0];

static uint32_t *at(const struct bare_card *owner, uint32_t address)
{
	return owner->vram + address / sizeof(uint32_t);
}

static uint32_t pattern(uint32_t seed, uint32_t pixel)
{
	return (seed + pixel) * 2654435761u >> 8;
}

static void paint(uint32_t *frame, uint32_t pixels, uint32_t seed)
{
	for (uint32_t i = 0; i < pixels; i++)
		frame[i] = pattern(seed, i);
}

static void assert_screen(int number, uint32_t width, uint32_t height, uint32_t seed)
{
	struct host_screen screen = host_screen(number);

	assert_int_equal(screen.width, width);
	assert_int_equal(screen.height, height);
	for (uint32_t i = 0; i < width * height; i++)
		assert_int_equal(screen.pixels[i], pattern(seed, i));
	free(screen.pixels);
}

static uint32_t first_pixel(void)
{
	struct host_screen screen = host_screen(0);
	uint32_t pixel = screen.pixels[0];

	free(screen.pixels);
	return pixel;
}

static int show_pattern(void **state)
{
	(void)state;
	paint(card->vram, PIXELS, 1);
	show(card, 0, WIDTH, HEIGHT);
	/* Lets the scan-outs that this has caused finish. */
	first_pixel();
	first_pixel();
	return 0;
}

/* A job without passes clears its target. */
static void start_clearing_frame(void)
{
	*(struct se_hw_job *)at(card, JOB) = (struct se_hw_job){
		.target.limit = FRAME_BYTES,
		.width = WIDTH,
		.height = HEIGHT,
		.pitch = WIDTH * sizeof(uint32_t),
	};
	REGISTER(card, IRQ) = SE_HW_IRQ_DONE;
	REGISTER(card, JOB_BASE) = JOB;
	REGISTER(card, JOB_LIMIT) = sizeof(struct se_hw_job);
	REGISTER(card, CONTROL) = SE_HW_CONTROL_START;
}

static void wait_for_job(void)
{
	while (!(REGISTER(card, IRQ) & SE_HW_IRQ_DONE))
		usleep(1000);
	assert_int_equal(REGISTER(card, FAULT), 0);
}

static void card_reports_its_vram(void **state)
{
	(void)state;
	assert_int_equal(REGISTER(card, ID), SE_HW_MAGIC);
	assert_int_equal(REGISTER(card, VRAM_MIB), 16);
	assert_int_equal(card->vram_bytes, 16 * MIB);
}

static void dump_shows_the_latched_frame(void **state)
{
	(void)state;
	paint(at(card, SECOND_FRAME), PIXELS, 2);
	REGISTER(card, DISPLAY_BASE) = SECOND_FRAME;
	assert_screen(0, WIDTH, HEIGHT, 1);
	commit(card);
	assert_screen(0, WIDTH, HEIGHT, 2);
}

static void dump_follows_the_mode(void **state)
{
	(void)state;
	paint(card->vram, 1280 * 720, 3);
	show(card, 0, 1280, 720);
	assert_screen(0, 1280, 720, 3);
}

static void still_frame_is_not_scanned_again(void **state)
{
	int64_t scanned = host_get(0, "frames-scanned");

	(void)state;
	*at(card, SECOND_FRAME) = 1;
	wait_vblanks(card, 5);
	assert_int_equal(host_get(0, "frames-scanned"), scanned);
}

static void still_frame_is_scanned_for_its_crc(void **state)
{
	int64_t scanned = host_get(0, "frames-scanned");

	(void)state;
	REGISTER(card, DISPLAY_IRQ_ENABLE) = SE_HW_DISPLAY_IRQ_CRC;
	for (int i = 0; i < 4; i++)
		first_pixel();
	REGISTER(card, DISPLAY_IRQ_ENABLE) = 0;
	assert_true(host_get(0, "frames-scanned") >= scanned + 4);
}

static void write_to_the_frame_shows(void **state)
{
	(void)state;
	card->vram[0] = 0x123456;
	assert_int_equal(first_pixel(), 0x123456);
}

static void write_to_the_cursor_shows(void **state)
{
	(void)state;
	*at(card, CURSOR) = 0xff0000ff;
	REGISTER(card, CURSOR_BASE) = CURSOR;
	REGISTER(card, DISPLAY_CONTROL) |= SE_HW_DISPLAY_CONTROL_CURSOR;
	commit(card);
	assert_int_equal(first_pixel(), 0x0000ff);
	assert_int_equal(first_pixel(), 0x0000ff);
	*at(card, CURSOR) = 0xff00ff00;
	assert_int_equal(first_pixel(), 0x00ff00);
}

static void finished_job_shows(void **state)
{
	(void)state;
	start_clearing_frame();
	wait_for_job();
	assert_int_equal(first_pixel(), 0);
}

static void display_that_is_off_is_black(void **state)
{
	(void)state;
	REGISTER(card, DISPLAY_CONTROL) = 0;
	commit(card);
	assert_int_equal(first_pixel(), 0);
}

static void impossible_modes_do_no_harm(void **state)
{
	show(card, 0, 2040, 1023);
	first_pixel();
	show(card, 0, 0, 0);
	first_pixel();
	show(card, card->vram_bytes - SE_HW_BASE_ALIGN, WIDTH, HEIGHT);
	first_pixel();
	first_pixel();
	show_pattern(state);
	assert_screen(0, WIDTH, HEIGHT, 1);
}

static void clock_limit_of_zero_stalls_the_engine(void **state)
{
	(void)state;
	host_set(0, "clock-limit", 0);
	start_clearing_frame();
	wait_vblanks(card, 10);
	assert_int_equal(REGISTER(card, STATUS), SE_HW_STATUS_BUSY);
	host_set(0, "clock-limit", -1);
	wait_for_job();
}

/* With no driver to take the interrupt, point it at VRAM, where it arrives as a plain write. */
static void send_interrupts_to_mailbox(void)
{
	const uint64_t address = card->vram_address + MAILBOX;
	const uint16_t message = MESSAGE, enable = PCI_MSI_FLAGS_ENABLE;
	uint8_t space[PCI_CFG_SPACE_SIZE], msi;

	assert_int_equal(pread(card->config, space, sizeof(space), 0), sizeof(space));
	for (msi = space[PCI_CAPABILITY_LIST]; space[msi] != PCI_CAP_ID_MSI; msi = space[msi + 1])
		assert_int_not_equal(msi, 0);
	assert_int_equal(pwrite(card->config, &address, 8, msi + PCI_MSI_ADDRESS_LO), 8);
	assert_int_equal(pwrite(card->config, &message, 2, msi + PCI_MSI_DATA_64), 2);
	assert_int_equal(pwrite(card->config, &enable, 2, msi + PCI_MSI_FLAGS), 2);
}

static bool job_interrupts(void)
{
	volatile uint32_t *mailbox = at(card, MAILBOX);

	*mailbox = 0;
	start_clearing_frame();
	wait_for_job();
	for (int i = 0; i < 15 && *mailbox != MESSAGE; i++)
		wait_vblanks(card, 1);
	return *mailbox == MESSAGE;
}

static void interrupts_are_dropped_as_asked(void **state)
{
	(void)state;
	send_interrupts_to_mailbox();
	REGISTER(card, IRQ) = SE_HW_IRQ_DONE;
	REGISTER(card, IRQ_ENABLE) = SE_HW_IRQ_DONE;
	assert_true(job_interrupts());
	host_set(0, "drop-interrupts", 2);
	assert_false(job_interrupts());
	assert_false(job_interrupts());
	assert_true(job_interrupts());
	REGISTER(card, IRQ_ENABLE) = 0;
}

static void two_cards_show_their_own_frames(void **state)
{
	(void)state;
	paint(cards[1].vram, 640 * 360, 4);
	show(&cards[1], 0, 640, 360);
	assert_screen(0, WIDTH, HEIGHT, 1);
	assert_screen(1, 640, 360, 4);
}

/* Neither what was there nor zeros, either of which would let a forgetful driver pass. */
static void assert_scrambled(const struct bare_card *owner)
{
	unsigned int plain = 0;

	for (uint32_t i = 0; i < PIXELS; i++)
		plain += !owner->vram[i] || owner->vram[i] == pattern(1, i);
	assert_in_range(plain, 0, 2);
	assert_int_equal(REGISTER(owner, ID), SE_HW_MAGIC);
	assert_int_equal(REGISTER(owner, DISPLAY_CONTROL), 0);
}

static void card_unplugs_in_mid_job_and_comes_back(void **state)
{
	host_set(0, "clock-limit", 0);
	start_clearing_frame();
	bare_card_close(card);
	host_unplug(0);
	assert_screen(1, 640, 360, 4);
	host_plug(0);
	bare_card_close(&cards[1]);
	cards[1] = bare_card_open(1);
	*card = bare_card_open(0);
	assert_scrambled(card);
	show_pattern(state);
	assert_screen(0, WIDTH, HEIGHT, 1);
}

static void each_suspend_loses_vram(void **state)
{
	for (int i = 0; i < 2; i++) {
		host_suspend();
		bare_card_close(card);
		*card = bare_card_open(0);
		assert_scrambled(card);
		show_pattern(state);
		assert_screen(0, WIDTH, HEIGHT, 1);
	}
}

#define WITH_PATTERN(test) cmocka_unit_test_setup(test, show_pattern)

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(card_reports_its_vram),
		WITH_PATTERN(dump_shows_the_latched_frame),
		cmocka_unit_test(dump_follows_the_mode),
		WITH_PATTERN(still_frame_is_not_scanned_again),
		WITH_PATTERN(still_frame_is_scanned_for_its_crc),
		WITH_PATTERN(write_to_the_frame_shows),
		WITH_PATTERN(write_to_the_cursor_shows),
		WITH_PATTERN(finished_job_shows),
		WITH_PATTERN(display_that_is_off_is_black),
		cmocka_unit_test(impossible_modes_do_no_harm),
		cmocka_unit_test(clock_limit_of_zero_stalls_the_engine),
		cmocka_unit_test(interrupts_are_dropped_as_asked),
		WITH_PATTERN(two_cards_show_their_own_frames),
		WITH_PATTERN(card_unplugs_in_mid_job_and_comes_back),
		/* Last, since unplugging does not work after it. */
		WITH_PATTERN(each_suspend_loses_vram),
	};

	for (size_t i = 0; i < 2; i++)
		cards[i] = bare_card_open(i);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
