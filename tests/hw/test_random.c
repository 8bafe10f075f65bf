// SPDX-License-Identifier: MIT
/*
 * The RTL against the reference on random jobs. Usage: test_random FIRST_SEED COUNT
 * Jobs follow each other on one card at the same addresses, so anything it keeps shows.
 */
#include "random_run.h"
#include "random_scene.h"
#include "report.h"

#include <stdio.h>
#include <stdlib.h>

#define JOBS_PER_CARD 50

static void explain_failure(struct rig *rig, uint32_t seed, uint32_t card_seed)
{
	struct se_sim_memory memory = random_memory(seed);
	char name[32];

	snprintf(name, sizeof(name), "seed-%u", seed);
	fprintf(stderr, "seed %u: %s\n", seed, rig->problem);
	fprintf(stderr, "memory: %u more clocks of latency, %u more a beat, %u%% stalls\n",
		memory.extra_latency, memory.extra_beat_clocks, memory.stall_percent);
	report_pictures(rig, name);
	if (random_run_shrink(rig, seed)) {
		random_run_alone(rig, seed);
		fprintf(stderr, "shrunk: %s\n", rig->problem);
		report_pictures(rig, name);
	} else {
		fprintf(stderr, "It passes alone. To repeat it, run %u jobs from seed %u.\n",
			seed - card_seed + 1, card_seed);
	}
	report_job(&rig->scene);
}

int main(int argc, char **argv)
{
	uint32_t first, count, card_seed = 0, compared = 0, faults = 0, digest = 0, done;
	uint64_t clocks = 0;
	struct rig *rig;
	bool passed;

	if (argc != 3) {
		fprintf(stderr, "Usage: %s FIRST_SEED COUNT\n", argv[0]);
		return 2;
	}
	first = strtoul(argv[1], NULL, 0);
	count = strtoul(argv[2], NULL, 0);
	rig = rig_create(RANDOM_SCENE_VRAM);

	for (done = 0; done < count; done++) {
		if (done % JOBS_PER_CARD == 0) {
			card_seed = first + done;
			rig_power_on(rig, card_seed);
		}
		random_run_load(rig, first + done);
		if (!rig_check(rig)) {
			explain_failure(rig, first + done, card_seed);
			break;
		}
		compared += rig->picture_compared;
		faults += rig_cause(rig) != SE_HW_CAUSE_NONE;
		clocks += rig->clocks;
		digest = digest * 31 + rig->clocks;
	}
	rig_destroy(rig);

	/* A generator that drifted into making only faulty jobs would test nothing. */
	passed = done == count && (count < JOBS_PER_CARD || compared > count * 3 / 4);
	printf("1..1\n# %u pictures equal, %u faults as predicted, %llu clocks, digest %08x\n",
	       compared, faults, (unsigned long long)clocks, digest);
	printf("%s 1 - %u random jobs from seed %u\n", passed ? "ok" : "not ok", count, first);
	return !passed;
}
