// SPDX-License-Identifier: MIT
/* The simulator's engine thread, beside callers in other threads. */
#include "bench_scenes.h"
#include "testing.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static struct scene scene;
static struct se_sim *sim;
static sem_t interrupts;
static atomic_bool stop_display;

static void on_interrupt(void *opaque)
{
	sem_post(opaque);
}

static int power_on(void **state)
{
	(void)state;
	scene = scene_create(BENCH_VRAM);
	sem_init(&interrupts, 0, 0);
	sim = se_sim_create(&(struct se_sim_config){ .vram = scene.vram,
						     .vram_bytes = scene.vram_bytes,
						     .threaded = true,
						     .interrupt = on_interrupt,
						     .opaque = &interrupts });
	bench_scene_build(&scene, &bench_scenes[0], 0);
	se_sim_write(sim, SE_HW_REG_IRQ_ENABLE, SE_HW_IRQ_DONE);
	se_sim_write(sim, SE_HW_REG_JOB_LIMIT, scene.job_buffer.limit);
	return 0;
}

static int power_off(void **state)
{
	(void)state;
	se_sim_destroy(sim);
	scene_destroy(&scene);
	return 0;
}

static void start(void)
{
	se_sim_write(sim, SE_HW_REG_CONTROL, SE_HW_CONTROL_START);
}

static void expect_one_good_job(void)
{
	static uint32_t expected[320 * 200];
	static struct reference_outcome outcome;

	sem_wait(&interrupts);
	assert_int_equal(se_sim_read(sim, SE_HW_REG_STATUS) | se_sim_read(sim, SE_HW_REG_FAULT), 0);
	se_sim_write(sim, SE_HW_REG_IRQ, SE_HW_IRQ_DONE);
	assert_int_equal(sem_trywait(&interrupts), -1);
	reference_render(scene.vram, scene.vram_bytes, scene.job_buffer, expected, &outcome);
	assert_memory_equal(scene_target_row(&scene, 0), expected, sizeof(expected));
}

static void *run_display(void *opaque)
{
	uint32_t *pixels = must_allocate(sizeof(*pixels) * 320 * 200);

	while (!stop_display) {
		se_sim_vblank(sim);
		se_sim_scan_out(sim, pixels, 320, 200, 320);
	}
	free(pixels);
	return opaque;
}

TEST(jobs_run_while_others_poll_and_scan_out)
{
	pthread_t display;

	bench_scene_show(sim, &scene);
	pthread_create(&display, NULL, run_display, NULL);
	for (uint32_t frame = 0; frame < 6; frame++) {
		uint32_t generation = se_sim_display(sim).generation;

		bench_scene_build(&scene, &bench_scenes[0], frame);
		start();
		if (frame % 3 == 1)
			assert_false(se_sim_run(sim, SE_SIM_UNLIMITED));
		while (frame % 3 == 2 && se_sim_read(sim, SE_HW_REG_STATUS))
			se_sim_read(sim, SE_HW_REG_DISPLAY_IRQ);
		expect_one_good_job();
		assert_int_not_equal(se_sim_display(sim).generation, generation);
	}
	stop_display = true;
	pthread_join(display, NULL);
}

TEST(a_stalled_engine_answers_and_resumes)
{
	se_sim_limit_clock(sim, 0);
	start();
	usleep(50000);
	assert_in_range(se_sim_read(sim, SE_HW_REG_JOB_CLOCKS), 1, 30);
	se_sim_limit_clock(sim, SE_SIM_UNLIMITED);
	expect_one_good_job();
}

TEST(a_limited_clock_is_never_fast)
{
	const uint32_t hz = 150000;
	struct timespec begin, end;

	se_sim_limit_clock(sim, hz);
	clock_gettime(CLOCK_MONOTONIC, &begin);
	start();
	sem_wait(&interrupts);
	clock_gettime(CLOCK_MONOTONIC, &end);
	assert_true((end.tv_sec - begin.tv_sec + (end.tv_nsec - begin.tv_nsec) * 1e-9) * hz >
		    0.98 * se_sim_read(sim, SE_HW_REG_JOB_CLOCKS));
}

/* The job is 16 million clocks long, so RESET is its cause only if callers get in as it runs. */
TEST(a_long_job_can_be_reset_and_left_running)
{
	scene_begin(&scene, 1024, 1024);
	while (scene.job->passes < SE_HW_MAX_PASSES)
		scene_add_fill(&scene, OPAQUE_WHITE);
	se_sim_write(sim, SE_HW_REG_WATCHDOG, UINT32_MAX);
	start();
	while (se_sim_read(sim, SE_HW_REG_JOB_CLOCKS) < 10000)
		usleep(1000);
	se_sim_write(sim, SE_HW_REG_CONTROL, SE_HW_CONTROL_RESET);
	sem_wait(&interrupts);
	assert_int_equal(se_sim_read(sim, SE_HW_REG_FAULT), SE_HW_CAUSE_RESET);
	start();
}

TEST(vram_must_be_whole_mib)
{
	assert_null(
		se_sim_create(&(struct se_sim_config){ .vram = scene.vram, .vram_bytes = 4096 }));
	assert_int_equal(errno, EINVAL);
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		CASE(jobs_run_while_others_poll_and_scan_out),
		CASE(a_stalled_engine_answers_and_resumes),
		CASE(a_limited_clock_is_never_fast),
		CASE(a_long_job_can_be_reset_and_left_running),
		CASE(vram_must_be_whole_mib),
	};

	choose_tests(argc, argv);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
