// SPDX-License-Identifier: MIT
/* Fences, explicit and implicit, and the share that each file gets of the engine. */
#include <linux/dma-buf.h>
#include <linux/udmabuf.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "cases.h"

static struct scene scene, other;

static int wait_for_point(uint32_t syncobj, uint64_t point, int64_t deadline)
{
	return -drmSyncobjTimelineWait(scene.fd, &syncobj, &point, 1, deadline, 0, NULL);
}

TEST(a_wait_for_an_outcome_times_out_and_is_then_woken)
{
	struct drm_spriteengine_get_outcome get = { .job = 1 };

	scene_init(&scene, open_render_node(0), 1);
	hold_engine();
	submit(scene.fd, scene.job);
	assert_false(has_ended(scene.fd, 1));
	get.deadline_ns = now_ns() + SECOND / 20;
	assert_int_equal(try_ioctl(scene.fd, DRM_IOCTL_SPRITEENGINE_OUTCOME, &get), ETIME);
	assert_true(now_ns() > get.deadline_ns - SECOND / 100);
	release_engine();
	expect_done(scene.fd, 1);
	assert_true(has_ended(scene.fd, 1));
}

TEST(jobs_signal_binary_and_timeline_syncobjs)
{
	struct drm_spriteengine_sync binary = { .flags = UAPI(SYNC_SIGNAL) };
	struct drm_spriteengine_sync timeline = { .flags = UAPI(SYNC_SIGNAL), .point = 1ULL << 40 };
	uint64_t reached;

	scene_init(&scene, open_render_node(0), 1);
	assert_int_equal(drmSyncobjCreate(scene.fd, 0, &binary.handle), 0);
	assert_int_equal(drmSyncobjCreate(scene.fd, 0, &timeline.handle), 0);
	hold_engine();
	submit_with_sync(scene.fd, scene.job, binary);
	submit_with_sync(scene.fd, scene.job, timeline);
	assert_int_equal(wait_for_point(binary.handle, 0, 0), ETIME);
	assert_int_equal(wait_for_point(timeline.handle, timeline.point, 0), ETIME);

	release_engine();
	assert_int_equal(wait_for_point(timeline.handle, timeline.point, now_ns() + PATIENCE), 0);
	assert_int_equal(wait_for_point(binary.handle, 0, 0), 0);
	assert_int_equal(drmSyncobjQuery(scene.fd, &timeline.handle, &reached, 1), 0);
	assert_int_equal(reached, timeline.point);
	scene_expect_picture(&scene);
}

/* The tests below run on the second card, and wait for a fence of the first. */
static struct drm_spriteengine_sync point_with_fence(int fd, int fence, uint64_t point)
{
	struct drm_spriteengine_sync sync = { .point = point };
	uint32_t binary;

	assert_int_equal(drmSyncobjCreate(fd, 0, &binary), 0);
	assert_int_equal(drmSyncobjCreate(fd, 0, &sync.handle), 0);
	assert_int_equal(drmSyncobjImportSyncFile(fd, binary, fence), 0);
	assert_int_equal(drmSyncobjTransfer(fd, sync.handle, point, binary, 0, 0), 0);
	return sync;
}

static void expect_job_waits_for_point(uint64_t point)
{
	uint64_t job;

	scene_init(&scene, open_render_node(1), 1);
	scene_init(&other, open_render_node(1), 2);
	job = submit_with_sync(scene.fd, scene.job,
			       point_with_fence(scene.fd, hold_engine(), point));
	scene_draw(&other);
	assert_false(has_ended(scene.fd, job));
	release_engine();
	expect_done(scene.fd, job);
}

TEST(a_job_waits_for_a_binary_syncobj_while_others_pass_it)
{
	expect_job_waits_for_point(0);
}

TEST(a_job_waits_for_a_timeline_point_while_others_pass_it)
{
	expect_job_waits_for_point(1ULL << 40);
}

static bool is_ready(int buffer, short events)
{
	struct pollfd ready = { .fd = buffer, .events = events };

	return poll(&ready, 1, 0) == 1;
}

static int export_object(const struct scene *of, uint32_t type)
{
	int buffer;

	assert_int_equal(drmPrimeHandleToFD(of->fd, of->objects[type].handle, DRM_RDWR, &buffer),
			 0);
	return close_at_end(buffer);
}

TEST(a_job_fences_its_target_as_writer_and_the_rest_as_reader)
{
	int target, image;
	uint32_t *pixels;

	scene_init(&scene, open_render_node(0), 1);
	target = export_object(&scene, UAPI(TYPE_TARGET));
	image = export_object(&scene, UAPI(TYPE_IMAGE));
	hold_engine();
	submit(scene.fd, scene.job);
	assert_false(is_ready(target, POLLIN));
	assert_true(is_ready(image, POLLIN));
	assert_false(is_ready(image, POLLOUT));

	release_engine();
	assert_int_equal(
		try_ioctl(target, DMA_BUF_IOCTL_SYNC, &(struct dma_buf_sync){ DMA_BUF_SYNC_READ }),
		0);
	pixels = mmap(NULL, sizeof(scene.picture), PROT_READ, MAP_SHARED, target, 0);
	assert_ptr_not_equal(pixels, MAP_FAILED);
	assert_memory_equal(pixels, scene.picture, sizeof(scene.picture));
	munmap(pixels, sizeof(scene.picture));
}

TEST(a_job_waits_for_the_writer_of_a_shared_object)
{
	struct dma_buf_import_sync_file writer = { .flags = DMA_BUF_SYNC_WRITE };
	struct drm_spriteengine_pass *pass = &scene.passes[SPRITES_PASS];
	uint64_t job;

	scene_init(&scene, open_render_node(1), 1);
	scene_init(&other, open_render_node(1), 1);
	pass->image.handle =
		share_object(other.fd, other.passes[SPRITES_PASS].image.handle, scene.fd);
	writer.fd = hold_engine();
	assert_int_equal(try_ioctl(export_object(&other, UAPI(TYPE_IMAGE)),
				   DMA_BUF_IOCTL_IMPORT_SYNC_FILE, &writer),
			 0);
	job = submit(scene.fd, scene.job);
	expect_done(other.fd, submit(other.fd, job_for(other.job.target.handle, 8, 8, NULL, 0)));
	assert_false(has_ended(scene.fd, job));
	release_engine();
	expect_done(scene.fd, job);
	scene_expect_picture(&scene);
}

TEST(buffers_of_other_devices_are_refused)
{
	struct udmabuf_create pages = { .size = 4096 };
	int memory = close_at_end(memfd_create("pages", MFD_ALLOW_SEALING)), foreign;
	int second_card = open_render_node(1);
	uint32_t handle;

	scene_init(&scene, open_render_node(0), 1);
	assert_int_equal(ftruncate(memory, 4096), 0);
	assert_int_equal(fcntl(memory, F_ADD_SEALS, F_SEAL_SHRINK), 0);
	pages.memfd = memory;
	foreign = close_at_end(
		ioctl(close_at_end(open("/dev/udmabuf", O_RDWR)), UDMABUF_CREATE, &pages));
	assert_int_equal(drmPrimeFDToHandle(scene.fd, foreign, &handle), -1);
	assert_int_equal(errno, EINVAL);
	assert_int_equal(
		drmPrimeFDToHandle(second_card, export_object(&scene, UAPI(TYPE_IMAGE)), &handle),
		-1);
	assert_int_equal(errno, EINVAL);
}

TEST(a_flood_delays_another_client_by_at_most_four_jobs)
{
	struct drm_spriteengine_submit eager;
	int victim, fifth;

	scene_init(&scene, open_render_node(0), 1);
	scene_init(&other, open_render_node(0), 2);
	hold_engine();
	eager = scene.job;
	eager.flags = UAPI(SUBMIT_NONBLOCK);
	for (int i = 0; i < UAPI(MAX_UNFINISHED_JOBS); i++)
		submit(scene.fd, eager);
	assert_int_equal(try_ioctl(scene.fd, DRM_IOCTL_SPRITEENGINE_SUBMIT, &eager), EBUSY);
	victim = submit_for_fence(other.fd, other.job);

	release_engine();
	fifth = submit_for_fence(scene.fd, scene.job);
	assert_true(has_ended(scene.fd, 1));
	for (int i = 0; i < 8; i++)
		submit(scene.fd, scene.job);
	assert_true(await_fence(victim).timestamp_ns < await_fence(fifth).timestamp_ns);
	scene_expect_picture(&other);
}

GROUP("sync", cmocka_unit_test(a_wait_for_an_outcome_times_out_and_is_then_woken),
      cmocka_unit_test(jobs_signal_binary_and_timeline_syncobjs),
      cmocka_unit_test(a_job_waits_for_a_binary_syncobj_while_others_pass_it),
      cmocka_unit_test(a_job_waits_for_a_timeline_point_while_others_pass_it),
      cmocka_unit_test(a_job_fences_its_target_as_writer_and_the_rest_as_reader),
      cmocka_unit_test(a_job_waits_for_the_writer_of_a_shared_object),
      cmocka_unit_test(buffers_of_other_devices_are_refused),
      cmocka_unit_test(a_flood_delays_another_client_by_at_most_four_jobs));
