// SPDX-License-Identifier: MIT
#include "bus_rules.h"

#include <string.h>

static bool is_legal_burst(uint32_t address, uint32_t len)
{
	return address % BEAT_BYTES == 0 &&
	       address / BEAT_BYTES % MAX_BURST_BEATS + len < MAX_BURST_BEATS;
}

static const char *check_held(const struct bus_rules *rules, const struct bus_master *now)
{
	const struct bus_master *was = &rules->waiting;

	if (was->arvalid && (!now->arvalid || now->araddr != was->araddr ||
			     now->arlen != was->arlen || now->arid != was->arid))
		return "AR changed while it waited";
	if (was->awvalid &&
	    (!now->awvalid || now->awaddr != was->awaddr || now->awlen != was->awlen))
		return "AW changed while it waited";
	if (was->wvalid && (!now->wvalid || now->wstrb != was->wstrb || now->wlast != was->wlast ||
			    memcmp(now->wdata, rules->waiting_data, BEAT_BYTES) != 0))
		return "W changed while it waited";
	return NULL;
}

static const char *check_write_lengths(struct bus_rules *rules, const struct bus_master *master,
				       const struct bus_slave *slave)
{
	uint32_t next = rules->compared % TRACKED_WRITES;

	if (master->awvalid && slave->awready)
		rules->address_beats[rules->addresses++ % TRACKED_WRITES] = master->awlen + 1;
	if (master->wvalid && slave->wready) {
		rules->beats++;
		if (master->wlast) {
			rules->data_beats[rules->data_bursts++ % TRACKED_WRITES] = rules->beats;
			rules->beats = 0;
		} else if (rules->beats == MAX_BURST_BEATS) {
			return "WLAST is missing";
		}
	}
	if (rules->compared == rules->addresses || rules->compared == rules->data_bursts)
		return NULL;
	rules->compared++;
	return rules->address_beats[next] == rules->data_beats[next] ? NULL
								     : "WLAST disagrees with AWLEN";
}

const char *bus_rules_check(struct bus_rules *rules, const struct bus_master *master,
			    const struct bus_slave *slave)
{
	const char *unheld = check_held(rules, master);
	const char *miscounted = check_write_lengths(rules, master, slave);

	rules->waiting = *master;
	rules->waiting.arvalid &= !slave->arready;
	rules->waiting.awvalid &= !slave->awready;
	rules->waiting.wvalid &= !slave->wready;
	if (rules->waiting.wvalid)
		memcpy(rules->waiting_data, master->wdata, BEAT_BYTES);

	if ((master->arvalid && !is_legal_burst(master->araddr, master->arlen)) ||
	    (master->awvalid && !is_legal_burst(master->awaddr, master->awlen)))
		return "a burst is unaligned or leaves its 256-byte block";
	return unheld ? unheld : miscounted;
}
