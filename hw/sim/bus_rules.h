/* SPDX-License-Identifier: MIT */
/* Watches a memory port for breaches of AXI4 and of the card's own burst rules. */
#ifndef SE_SIM_BUS_RULES_H
#define SE_SIM_BUS_RULES_H

#include "pins.h"

#define TRACKED_WRITES 256

/* Starts as all zero. */
struct bus_rules {
	struct bus_master waiting; /* its valid bits mark what memory refused last clock */
	uint32_t waiting_data[BEAT_WORDS];

	/* Either of a write's address and data may come first, so both lengths are kept. */
	uint8_t address_beats[TRACKED_WRITES], data_beats[TRACKED_WRITES];
	uint32_t addresses, data_bursts, compared, beats;
};

/* Looks at one clock, and returns the rule that it breaks, or NULL. */
const char *bus_rules_check(struct bus_rules *rules, const struct bus_master *master,
			    const struct bus_slave *slave);

#endif
