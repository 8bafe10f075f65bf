// SPDX-License-Identifier: MIT
#include <err.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/pci_regs.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bare_card.h"

#define POLL_US 1000

/* Only a device with the card's IDs and its VRAM BAR set up counts. */
static int open_device(size_t number)
{
	int device = -1;
	glob_t found = { 0 };

	glob("/sys/bus/pci/devices/*", 0, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc && device < 0; i++) {
		int folder = open(found.gl_pathv[i], O_PATH);
		int config = openat(folder, "config", O_RDONLY);
		uint16_t ids[2];

		if (read(config, ids, sizeof(ids)) > 0 && ids[0] == SE_HW_PCI_VENDOR &&
		    ids[1] == SE_HW_PCI_DEVICE && !faccessat(folder, "resource2", F_OK, 0) &&
		    !number--)
			device = dup(folder);
		close(config);
		close(folder);
	}
	globfree(&found);
	return device;
}

static void *map_bar(int device, const char *name, size_t *bytes)
{
	int file = openat(device, name, O_RDWR);
	struct stat status;
	void *bar;

	if (fstat(file, &status))
		err(1, "%s", name);
	*bytes = status.st_size;
	bar = mmap(NULL, *bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
	if (bar == MAP_FAILED)
		err(1, "mapping %s", name);
	close(file);
	return bar;
}

struct bare_card bare_card_open(size_t number)
{
	const uint16_t command = PCI_COMMAND_MEMORY | PCI_COMMAND_MASTER;
	struct bare_card card;
	size_t register_bytes;
	int device;

	while ((device = open_device(number)) < 0)
		usleep(50 * POLL_US);
	card.config = openat(device, "config", O_RDWR);
	if (pwrite(card.config, &command, sizeof(command), PCI_COMMAND) < 0 ||
	    pread(card.config, &card.vram_address, sizeof(uint64_t), PCI_BASE_ADDRESS_2) < 0)
		err(1, "config space");
	card.vram_address &= PCI_BASE_ADDRESS_MEM_MASK;
	card.registers = map_bar(device, "resource0", &register_bytes);
	card.vram = map_bar(device, "resource2", &card.vram_bytes);
	close(device);
	return card;
}

void bare_card_close(const struct bare_card *card)
{
	munmap((void *)card->registers, SE_HW_REGISTER_BYTES);
	munmap(card->vram, card->vram_bytes);
	close(card->config);
}

void wait_vblanks(const struct bare_card *card, uint32_t count)
{
	uint32_t first = REGISTER(card, DISPLAY_FRAME);

	while (REGISTER(card, DISPLAY_FRAME) - first < count)
		usleep(POLL_US);
}

void commit(const struct bare_card *card)
{
	REGISTER(card, DISPLAY_COMMIT) = 1;
	while (REGISTER(card, DISPLAY_COMMIT))
		usleep(POLL_US);
}

void show(const struct bare_card *card, uint32_t base, uint32_t width, uint32_t height)
{
	REGISTER(card, DISPLAY_BASE) = base;
	REGISTER(card, DISPLAY_PITCH) = width * sizeof(uint32_t);
	REGISTER(card, DISPLAY_SIZE) =
		SE_HW_PUT(DISPLAY_SIZE_WIDTH, width) | SE_HW_PUT(DISPLAY_SIZE_HEIGHT, height);
	REGISTER(card, DISPLAY_CONTROL) = SE_HW_DISPLAY_CONTROL_ENABLE;
	commit(card);
}
