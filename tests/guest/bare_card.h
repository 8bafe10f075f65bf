/* SPDX-License-Identifier: MIT */
/* A card's BARs mapped from sysfs, to test the QEMU device in a guest without the driver. */
#ifndef TESTS_GUEST_BARE_CARD_H
#define TESTS_GUEST_BARE_CARD_H

#include <stddef.h>
#include <stdint.h>

#include "spriteengine_hw.h"

#define REGISTER(card, name) ((card)->registers[SE_HW_REG_##name / sizeof(uint32_t)])

struct bare_card {
	volatile uint32_t *registers;
	uint32_t *vram;
	size_t vram_bytes;
	uint64_t vram_address;
	int config;
};

/* Waits for the guest to have that card, in bus order. */
struct bare_card bare_card_open(size_t number);
void bare_card_close(const struct bare_card *card);

void wait_vblanks(const struct bare_card *card, uint32_t count);

/* Latches the shadow registers. */
void commit(const struct bare_card *card);

/* Displays the rows that start at this VRAM address, once they have latched. */
void show(const struct bare_card *card, uint32_t base, uint32_t width, uint32_t height);

#endif
