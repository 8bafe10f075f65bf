// SPDX-License-Identifier: MIT
/* What the driver tells of itself. */
#include <sys/mount.h>

#include "cases.h"

#define TRACING "/sys/kernel/tracing"

static struct scene scene;

TEST(fdinfo_counts_each_files_own_time_and_memory)
{
	int idle = open_render_node(0);
	uint64_t clocks = 0, busy_ns = 0;
	int64_t start = now_ns();
	const char *info;

	scene_init(&scene, open_render_node(0), 1);
	scene.job.pass_count = 1;
	for (int i = 0; i < UAPI(KEPT_OUTCOMES) + 6; i++) {
		struct drm_spriteengine_outcome outcome =
			await_job(scene.fd, submit(scene.fd, scene.job));

		clocks += outcome.total.clocks;
		busy_ns += outcome.busy_ns;
	}
	assert_in_range(busy_ns, 1, now_ns() - start);

	info = read_text("/proc/self/fdinfo/%d", scene.fd);
	assert_int_equal(number_after(info, "drm-cycles-render:"), clocks);
	assert_int_equal(number_after(info, "drm-engine-render:"), busy_ns);
	assert_int_equal(number_after(info, "drm-total-memory:"), 6 * 16);
	assert_int_equal(number_after(info, "drm-resident-memory:"), 6 * 16);
	info = read_text("/proc/self/fdinfo/%d", idle);
	assert_int_equal(number_after(info, "drm-engine-render:"), 0);
	assert_int_equal(number_after(info, "drm-total-memory:"), 0);
}

static uint64_t debugfs_number(const char *file, const char *label)
{
	return number_after(read_text("/sys/kernel/debug/dri/%s/%s", card_address(0), file), label);
}

TEST(debugfs_shows_registers_faults_and_pins)
{
	uint64_t done = debugfs_number("registers", "JOBS_DONE:"), faults = engine_count("faults:");
	struct screen screen = screen_open(0);

	scene_init(&scene, screen.fd, 1);
	await_job(scene.fd, submit(scene.fd, scene_faulting_job(&scene)));
	assert_int_equal(debugfs_number("registers", "JOBS_DONE:"), done + 1);
	assert_int_equal(engine_count("faults:"), faults + 1);
	screen_show(&screen, frame_create(screen.fd, 320, 240, 1));
	assert_int_equal(debugfs_number("vram", "pinned:"), 320 * 240 * 4);
}

TEST(tracepoints_follow_a_job)
{
	static const char *const events[] = { "job_submit: card=", "job_start: card=",
					      "job_end: card=" };
	const char *trace;

	assert_int_equal(mount("tracefs", TRACING, "tracefs", 0, NULL), 0);
	write_text(TRACING "/events/spriteengine/enable", "1");
	scene_init(&scene, open_render_node(0), 1);
	scene_draw(&scene);
	write_text(TRACING "/events/spriteengine/enable", "0");

	trace = read_text(TRACING "/trace");
	for (size_t i = 0; i < COUNT(events); i++) {
		trace = strstr(trace, events[i]);
		assert_non_null(trace);
	}
	assert_int_equal(number_after(trace, "clocks="), await_job(scene.fd, 1).total.clocks);
}

GROUP("introspection", cmocka_unit_test(fdinfo_counts_each_files_own_time_and_memory),
      cmocka_unit_test(debugfs_shows_registers_faults_and_pins),
      cmocka_unit_test(tracepoints_follow_a_job));
