// SPDX-License-Identifier: MIT
/* For the debug kernel, with 16 MiB of VRAM: fails each allocation and user copy in turn. */
#include <stdio.h>
#include <stdlib.h>

#include "cases.h"

#define DEBUGFS "/sys/kernel/debug/"

static struct scene scene;
static struct screen screen;
static char *render_node;

/* Repeats an action, which returns an errno, until it gets by without meeting the failure. */
static void fail_each_step(int (*action)(void), void (*before)(void))
{
	int control = close_at_end(open("/proc/thread-self/fail-nth", O_RDWR));
	int failures = 0;

	write_text(DEBUGFS "failslab/verbose", "0");
	write_text(DEBUGFS "failslab/ignore-gfp-wait", "N");
	write_text(DEBUGFS "fail_page_alloc/verbose", "0");
	write_text(DEBUGFS "fail_page_alloc/ignore-gfp-wait", "N");
	write_text(DEBUGFS "fail_usercopy/verbose", "0");

	for (int step = 1;; step++) {
		char text[16] = "";
		int error;
		bool met;

		if (before)
			before();
		assert_true(pwrite(control, text, snprintf(text, sizeof(text), "%d", step), 0) > 0);
		error = action();
		/* A failure that is still to come may strike these calls instead. */
		met = pread(control, text, sizeof(text), 0) > 0 && text[0] == '0';
		while (pwrite(control, "0", 1, 0) != 1)
			continue;
		if (!met) {
			assert_int_equal(error, 0);
			break;
		}
		failures += error != 0;
	}
	printf("# %d steps failed\n", failures);
	assert_true(failures > 0);
}

static int open_and_create(void)
{
	struct drm_spriteengine_create create = { .size = 8192, .type = UAPI(TYPE_IMAGE) };
	int fd = open(render_node, O_RDWR), error;

	if (fd < 0)
		return errno;
	error = try_ioctl(fd, DRM_IOCTL_SPRITEENGINE_CREATE, &create);
	close(fd);
	return error;
}

TEST(opening_and_creating_fail_cleanly)
{
	int fd = open_render_node(0);
	uint64_t used = query(fd).vram_used;

	render_node = drmGetDeviceNameFromFd2(fd);
	fail_each_step(open_and_create, NULL);
	free(render_node);
	expect_vram_used(fd, used);
}

static void evict_the_scene(void)
{
	uint64_t pinned =
		number_after(read_text(DEBUGFS "dri/%s/vram", card_address(0)), "pinned:");
	uint32_t hoard =
		create_handle(scene.fd, UAPI(TYPE_TARGET), query(scene.fd).vram_size - pinned);

	expect_done(scene.fd, submit(scene.fd, job_for(hoard, 8, 8, NULL, 0)));
	assert_int_equal(drmCloseBufferHandle(scene.fd, hoard), 0);
}

static int submit_scene(void)
{
	return try_ioctl(scene.fd, DRM_IOCTL_SPRITEENGINE_SUBMIT, &scene.job);
}

TEST(a_submit_that_brings_objects_back_fails_cleanly)
{
	struct drm_spriteengine_sync syncs[2] = { { 0 },
						  { .flags = UAPI(SYNC_SIGNAL), .point = 1 } };

	scene_init(&scene, open_render_node(0), 1);
	assert_int_equal(drmSyncobjCreate(scene.fd, DRM_SYNCOBJ_CREATE_SIGNALED, &syncs[0].handle),
			 0);
	assert_int_equal(drmSyncobjCreate(scene.fd, 0, &syncs[1].handle), 0);
	scene.job.syncs = (uintptr_t)syncs;
	scene.job.sync_count = COUNT(syncs);
	scene.job.sync_size = sizeof(syncs[0]);
	fail_each_step(submit_scene, evict_the_scene);
	scene_draw(&scene);
}

static void request_both_planes(void)
{
	screen_set_mode(&screen, 320, 200);
	screen_set_plane(&screen, screen.primary, frame_create(screen.fd, 320, 200, 1), 0, 0);
	screen_set_plane(&screen, screen.cursor, frame_create(screen.fd, 64, 64, 1), 0, 0);
}

static int commit(void)
{
	return screen_commit(&screen, DRM_MODE_ATOMIC_ALLOW_MODESET);
}

TEST(a_commit_fails_cleanly)
{
	int fd = open_render_node(0);
	uint64_t used = query(fd).vram_used;

	screen = screen_open(0);
	fail_each_step(commit, request_both_planes);
	close_everything();
	expect_vram_used(open_render_node(0), used);
}

GROUP("allocation", cmocka_unit_test(opening_and_creating_fail_cleanly),
      cmocka_unit_test(a_submit_that_brings_objects_back_fails_cleanly),
      cmocka_unit_test(a_commit_fails_cleanly));
