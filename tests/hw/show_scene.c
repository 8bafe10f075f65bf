// SPDX-License-Identifier: MIT
/*
 * Runs a benchmark scene or a random seed on a new card, describes it and writes scene.png.
 * A seed that fails is shrunk first. Usage: show_scene NAME|SEED
 */
#include "bench_scenes.h"
#include "random_run.h"
#include "random_scene.h"
#include "report.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void run_bench_scene(struct rig *rig, const char *name)
{
	const struct bench_scene *bench = bench_scenes;
	struct se_hw_buffer first_job;

	while (bench->name && strcmp(bench->name, name) != 0)
		bench++;
	if (!bench->name)
		errx(2, "%s is neither a seed nor a benchmark scene", name);
	first_job = bench_scene_build(&rig->scene, bench, 0);
	if (first_job.limit)
		rig_run_other_job(rig, first_job);
	rig_check(rig);
}

int main(int argc, char **argv)
{
	struct rig *rig;
	uint32_t seed;
	bool failed;
	char *end;

	if (argc != 2)
		errx(2, "usage: show_scene NAME|SEED");
	rig = rig_create(RANDOM_SCENE_VRAM);
	seed = strtoul(argv[1], &end, 0);
	if (*end) {
		run_bench_scene(rig, argv[1]);
	} else {
		random_run_load(rig, seed);
		if (random_run_shrink(rig, seed))
			random_run_alone(rig, seed);
	}
	report_job(&rig->scene);
	failed = rig->problem[0];
	printf("%u clocks, FAULT %#x: %s\n", rig->clocks, rig->fault,
	       failed ? rig->problem : "as the reference has it");
	if (rig->picture_compared)
		report_picture("scene.png", rig->drawn, rig->job.width, rig->job.height);
	rig_destroy(rig);
	return failed;
}
