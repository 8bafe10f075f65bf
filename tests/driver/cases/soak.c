// SPDX-License-Identifier: MIT
/* For the debug kernel, with 16 MiB of VRAM. */
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "cases.h"

#define CLIENTS 8
#define SOAK_SECONDS 120

static struct scene scene;

static struct {
	atomic_ulong frames, faults, hangs;
} * tally;

/* A frame is right, or its client is told that it is not. */
static void draw_for_ever(unsigned int seed)
{
	scene_init_sized(&scene, open_render_node(0), seed, (size_t)(1 + seed % 5) * MIB);
	for (;;) {
		bool faulty = rand_r(&seed) % 8 == 0;
		uint64_t job = 0;
		uint32_t status;

		memset(scene.objects[UAPI(TYPE_TARGET)].words, 0x5a, sizeof(scene.picture));
		for (int queued = rand_r(&seed) % 4; queued >= 0; queued--)
			job = submit(scene.fd, faulty ? scene_faulting_job(&scene) : scene.job);
		status = await_job(scene.fd, job).status;
		if (status == UAPI(STATUS_HUNG)) {
			tally->hangs++;
		} else if (faulty) {
			assert_int_equal(status, UAPI(STATUS_BOUNDS));
			tally->faults++;
		} else {
			assert_int_equal(status, UAPI(STATUS_DONE));
			scene_expect_picture(&scene);
			tally->frames++;
		}
	}
}

static void kill_client(pid_t client)
{
	int status;

	kill(client, SIGKILL);
	assert_int_equal(waitpid(client, &status, 0), client);
	assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

static void stall_until_reset(void)
{
	uint64_t resets = engine_count("resets:");

	host_set(0, "clock-limit", 0);
	for (int64_t end = now_ns() + 10 * SECOND;
	     engine_count("resets:") == resets && now_ns() < end;)
		usleep(100000);
	release_engine();
}

TEST(clients_survive_kills_faults_and_hangs_around_them)
{
	int fd = open_render_node(0);
	uint64_t used = query(fd).vram_used, resets = engine_count("resets:");
	unsigned int seed = 1, kills = 0;
	pid_t clients[CLIENTS];

	tally = mmap(NULL, sizeof(*tally), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1,
		     0);
	assert_ptr_not_equal(tally, MAP_FAILED);
	for (unsigned int i = 0; i < CLIENTS; i++)
		clients[i] = start_child(draw_for_ever, i);

	for (int64_t end = now_ns() + SOAK_SECONDS * SECOND; now_ns() < end; kills++) {
		pid_t *victim = &clients[rand_r(&seed) % CLIENTS];

		usleep(rand_r(&seed) % 1000000);
		kill_client(*victim);
		*victim = start_child(draw_for_ever, rand_r(&seed));
		if (kills % 8 == 3)
			host_set(0, "drop-interrupts", 1);
		if (kills % 24 == 7)
			stall_until_reset();
	}
	for (unsigned int i = 0; i < CLIENTS; i++)
		kill_client(clients[i]);
	host_set(0, "drop-interrupts", 0);

	resets = engine_count("resets:") - resets;
	printf("# %lu frames, %lu faults, %u kills, %lu resets\n", tally->frames, tally->faults,
	       kills, resets);
	assert_true(tally->frames && tally->faults && resets);
	assert_true(tally->hangs <= resets);
	expect_vram_used(fd, used);
}

TEST(the_watchdog_ends_a_job_that_is_too_long)
{
	static struct drm_spriteengine_pass passes[UAPI(MAX_PASSES)];
	int fd = open_render_node(0);
	uint32_t target = create_handle(fd, UAPI(TYPE_TARGET), (size_t)8 * MIB);

	for (size_t i = 0; i < COUNT(passes); i++)
		passes[i] = fill_pass(0x01010101);
	assert_int_equal(await_fence(submit_for_fence(fd, job_for(target, 2048, 1024, passes,
								  COUNT(passes))))
				 .status,
			 -ETIME);
	assert_int_equal(await_job(fd, 1).status, UAPI(STATUS_WATCHDOG));
	scene_init(&scene, fd, 1);
	scene_draw(&scene);
}

GROUP("soak", cmocka_unit_test(clients_survive_kills_faults_and_hangs_around_them),
      cmocka_unit_test(the_watchdog_ends_a_job_that_is_too_long));
