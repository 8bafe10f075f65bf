// SPDX-License-Identifier: MIT
#include "random_run.h"

#include "random_scene.h"
#include "shrink.h"

/* Far above any random job, and low enough that a hang is quick to shrink. */
#define WATCHDOG_CLOCKS 3000000

struct attempt {
	struct rig *rig;
	uint32_t seed;
};

static void prepare_card(struct rig *rig, uint32_t seed)
{
	se_sim_set_memory(rig->sim, random_memory(seed));
	se_sim_write(rig->sim, SE_HW_REG_WATCHDOG, WATCHDOG_CLOCKS);
}

void random_run_load(struct rig *rig, uint32_t seed)
{
	random_scene(&rig->scene, seed);
	prepare_card(rig, seed);
}

bool random_run_alone(struct rig *rig, uint32_t seed)
{
	rig_power_on(rig, seed);
	prepare_card(rig, seed);
	return rig_check(rig);
}

static bool fails(void *opaque)
{
	const struct attempt *attempt = opaque;

	return !random_run_alone(attempt->rig, attempt->seed);
}

bool random_run_shrink(struct rig *rig, uint32_t seed)
{
	struct attempt attempt = { rig, seed };

	if (!fails(&attempt))
		return false;
	shrink(&rig->scene, fails, &attempt);
	return true;
}
