// SPDX-License-Identifier: MIT
/* Malformed ioctls: one bad field at a time, with the rest valid. */
#include <sys/mman.h>

#include "cases.h"

static struct scene scene;

/* Spoils a copy of the scene's job with a statement, which may use `job` and `pass`. */
#define REFUSED(error, which, ...)                                                                 \
	do {                                                                                       \
		struct drm_spriteengine_pass passes[SCENE_PASSES];                                 \
		struct drm_spriteengine_submit job = scene.job;                                    \
		struct drm_spriteengine_pass *pass = &passes[which];                               \
                                                                                                   \
		memcpy(passes, scene.passes, sizeof(passes));                                      \
		job.passes = (uintptr_t)(pass - (which));                                          \
		__VA_ARGS__;                                                                       \
		assert_int_equal(try_ioctl(scene.fd, DRM_IOCTL_SPRITEENGINE_SUBMIT, &job), error); \
	} while (0)

static void begin(void)
{
	scene_init(&scene, open_render_node(0), 1);
}

/* A refused job takes no number and leaves nothing behind. */
static void end(void)
{
	assert_int_equal(submit(scene.fd, scene.job), 1);
	expect_done(scene.fd, 1);
	scene_expect_picture(&scene);
}

TEST(query_describes_the_card)
{
	int fd = open_render_node(0);
	struct drm_spriteengine_query card = query(fd);

	assert_int_equal(card.lanes, 16);
	assert_int_equal(card.vram_size, 256 * MIB - 65536);
	assert_int_equal(card.watchdog_clocks, 1 << 24);
	assert_true(card.clock_hz && card.band_pixels && card.cache_size && !card.pad);
	create_handle(fd, UAPI(TYPE_IMAGE), 5000);
	assert_int_equal(query(fd).vram_used, card.vram_used + 8192);
}

static int try_create(int fd, struct drm_spriteengine_create create)
{
	return try_ioctl(fd, DRM_IOCTL_SPRITEENGINE_CREATE, &create);
}

TEST(create_refuses_each_bad_field)
{
	typedef struct drm_spriteengine_create create;
	const uint32_t image = UAPI(TYPE_IMAGE);
	int fd = open_render_node(0);

	assert_int_equal(try_create(fd, (create){ .size = 1, .type = image }), 0);
	assert_int_equal(try_create(fd, (create){ .size = 0, .type = image }), EINVAL);
	assert_int_equal(try_create(fd, (create){ .size = 1, .type = 0 }), EINVAL);
	assert_int_equal(try_create(fd, (create){ .size = 1, .type = 7 }), EINVAL);
	assert_int_equal(try_create(fd, (create){ .size = 1, .type = image, .flags = 1 }), EINVAL);
	assert_int_equal(try_create(fd, (create){ .size = 1, .type = image, .pad = 1 }), EINVAL);
	assert_int_equal(try_create(fd, (create){ .size = UINT64_MAX, .type = image }), ENOSPC);
	assert_int_equal(try_create(fd, (create){ .size = query(fd).vram_size + 1, .type = image }),
			 ENOSPC);
	assert_int_equal(try_ioctl(fd, DRM_IOCTL_SPRITEENGINE_CREATE, NULL), EFAULT);
}

TEST(only_the_owner_maps_an_object_and_only_within_it)
{
	int fd = open_render_node(0), other = open_render_node(0);
	struct drm_spriteengine_mmap_offset where = { create_handle(fd, UAPI(TYPE_IMAGE), 4096), 1,
						      0 };
	off_t offset;

	assert_int_equal(try_ioctl(fd, DRM_IOCTL_SPRITEENGINE_MMAP_OFFSET, &where), EINVAL);
	where.flags = 0;
	assert_int_equal(try_ioctl(other, DRM_IOCTL_SPRITEENGINE_MMAP_OFFSET, &where), ENOENT);
	assert_int_equal(try_ioctl(fd, DRM_IOCTL_SPRITEENGINE_MMAP_OFFSET, &where), 0);
	offset = (off_t)where.offset;

	assert_ptr_equal(mmap(NULL, 4096, PROT_READ, MAP_SHARED, other, offset), MAP_FAILED);
	assert_int_equal(errno, EACCES);
	assert_ptr_equal(mmap(NULL, 8192, PROT_READ, MAP_SHARED, fd, offset), MAP_FAILED);
	assert_int_equal(errno, EINVAL);
	assert_ptr_equal(mmap(NULL, 4096, PROT_WRITE, MAP_PRIVATE, fd, offset), MAP_FAILED);
	assert_int_equal(errno, EINVAL);
}

TEST(submit_refuses_a_bad_target)
{
	begin();
	REFUSED(EINVAL, 0, job.flags = 8);
	REFUSED(EINVAL, 0, job.width = 0);
	REFUSED(EINVAL, 0, job.height = 0);
	REFUSED(EINVAL, 0, job.width = 2049, job.height = 1, job.pitch = 8224);
	REFUSED(EINVAL, 0, job.width = 65536 + SCENE_WIDTH);
	REFUSED(EINVAL, 0, job.pitch += 4);
	REFUSED(EINVAL, 0, job.pitch -= 32);
	REFUSED(EINVAL, 0, job.pitch = 1u << 31, job.height = 2);
	REFUSED(EINVAL, 0, job.height = 65);
	REFUSED(EINVAL, 0, job.target.handle = 0);
	REFUSED(ENOENT, 0, job.target.handle = 99);
	REFUSED(EINVAL, 0, job.target.offset = 32);
	REFUSED(EINVAL, 0, job.target.offset = 4096 + 256);
	REFUSED(EINVAL, 0, job.target.offset = -256u);
	end();
}

TEST(submit_refuses_bad_arrays)
{
	begin();
	REFUSED(EINVAL, 0, job.pass_count = 257);
	REFUSED(EINVAL, 0, job.pass_count = UINT32_MAX);
	REFUSED(EINVAL, 0, job.pass_size -= 4);
	REFUSED(E2BIG, 0, job.pass_size = UINT32_MAX);
	REFUSED(EFAULT, 0, job.passes = 0);
	REFUSED(EINVAL, 0, job.sync_count = 65, job.sync_size = 16);
	REFUSED(EINVAL, 0, job.sync_count = 1, job.sync_size = 8);
	REFUSED(EFAULT, 0, job.sync_count = 1, job.sync_size = 16);
	end();
}

TEST(submit_refuses_bad_syncs)
{
	struct drm_spriteengine_sync sync = { 0 };
	uint32_t empty;

	begin();
	assert_int_equal(drmSyncobjCreate(scene.fd, 0, &empty), 0);
	scene.job.syncs = (uintptr_t)&sync;
	scene.job.sync_count = 1;
	scene.job.sync_size = sizeof(sync);
	REFUSED(ENOENT, 0, sync.handle = 99);
	REFUSED(ENOENT, 0, sync.flags = UAPI(SYNC_SIGNAL));
	REFUSED(EINVAL, 0, sync.handle = empty, sync.flags = 3);
	REFUSED(EINVAL, 0, sync.flags = 0);
	REFUSED(EINVAL, 0, sync.point = 5);
	scene.job.sync_count = 0;
	end();
}

TEST(submit_refuses_a_bad_fill)
{
	begin();
	REFUSED(EINVAL, FILL_PASS, pass->kind = 3);
	REFUSED(EINVAL, FILL_PASS, pass->kind = 4);
	REFUSED(EINVAL, FILL_PASS, pass->blend = 5);
	REFUSED(EINVAL, FILL_PASS, pass->flags = UAPI(PASS_WRAP_X));
	REFUSED(EINVAL, FILL_PASS, pass->clip_left = 9, pass->clip_right = 8);
	REFUSED(EINVAL, FILL_PASS, pass->clip_top = 9, pass->clip_bottom = 8);
	REFUSED(EINVAL, FILL_PASS, pass->colours = 1);
	REFUSED(EINVAL, FILL_PASS, pass->sprite_count = 1);
	REFUSED(EINVAL, FILL_PASS, pass->placement.pad[1] = 1);
	REFUSED(EINVAL, FILL_PASS, pass->image = passes[MAP_PASS].image);
	end();
}

TEST(submit_refuses_a_bad_map)
{
	begin();
	REFUSED(EINVAL, MAP_PASS, pass->flags |= 16);
	REFUSED(EINVAL, MAP_PASS, pass->map_width = 0);
	REFUSED(EINVAL, MAP_PASS, pass->map_height = 0);
	REFUSED(EINVAL, MAP_PASS, pass->map_width = 17, pass->map_height = 241);
	REFUSED(EINVAL, MAP_PASS, pass->map_width = 32768, pass->map_height = 32768);
	REFUSED(EINVAL, MAP_PASS, pass->tile_width = 0);
	REFUSED(EINVAL, MAP_PASS, pass->tile_height = 257);
	REFUSED(EINVAL, MAP_PASS, pass->first_sprite = 1);
	REFUSED(EINVAL, MAP_PASS, pass->colours = 1025);
	REFUSED(EINVAL, MAP_PASS, pass->palette.offset = 16384 - 1280);
	REFUSED(EINVAL, MAP_PASS, pass->placement.du_dx = 1);
	REFUSED(EINVAL, MAP_PASS, pass->transforms = pass->index);
	REFUSED(EINVAL, LINES_PASS, pass->placement.u = 1);
	REFUSED(EINVAL, LINES_PASS, pass->clip_top--, pass->transforms.offset = 16384 - 256);
	REFUSED(EINVAL, AFFINE_PASS, pass->tile_width = 6);
	REFUSED(EINVAL, AFFINE_PASS, pass->tile_height = 6);
	REFUSED(EINVAL, AFFINE_PASS, pass->map_width = 6);
	REFUSED(EINVAL, AFFINE_PASS, pass->map_height = 6);
	end();
}

TEST(submit_refuses_bad_sprites)
{
	begin();
	REFUSED(EINVAL, SPRITES_PASS, pass->tint = 1);
	REFUSED(EINVAL, SPRITES_PASS, pass->blend = 1);
	REFUSED(EINVAL, SPRITES_PASS, pass->tile_width = 1);
	REFUSED(EINVAL, SPRITES_PASS, pass->sprite_count = 513);
	REFUSED(EINVAL, SPRITES_PASS, pass->first_sprite = UINT32_MAX);
	REFUSED(EINVAL, SPRITES_PASS, pass->sprite_count = 65, pass->index.offset = 16384 - 256);
	REFUSED(EINVAL, SPRITES_PASS, pass->image = job.target);
	REFUSED(EINVAL, SPRITES_PASS, pass->image.offset = 16384);
	REFUSED(EINVAL, SPRITES_PASS, pass->image.offset = 128);
	REFUSED(EINVAL, SPRITES_PASS, pass->transforms.handle = 0);
	REFUSED(ENOENT, SPRITES_PASS, pass->list.handle = 99);
	end();
}

static void expect_only_its_own_type(struct drm_spriteengine_binding *binding)
{
	uint32_t right = binding->handle;

	for (uint32_t type = UAPI(TYPE_SPRITE_LIST); type <= UAPI(TYPE_TARGET); type++) {
		binding->handle = scene.objects[type].handle;
		if (binding->handle != right)
			REFUSED(EINVAL, 0, (void)0);
	}
	binding->handle = right;
}

TEST(submit_refuses_each_wrong_type_in_each_binding)
{
	static const enum scene_pass binding_all[] = { LINES_PASS, SPRITES_PASS };

	begin();
	expect_only_its_own_type(&scene.job.target);
	for (size_t i = 0; i < COUNT(binding_all); i++) {
		struct drm_spriteengine_pass *pass = &scene.passes[binding_all[i]];

		expect_only_its_own_type(&pass->image);
		expect_only_its_own_type(&pass->palette);
		expect_only_its_own_type(&pass->list);
		expect_only_its_own_type(&pass->index);
		expect_only_its_own_type(&pass->transforms);
	}
	end();
}

TEST(a_newer_clients_passes_are_taken_if_their_new_fields_are_zero)
{
	struct {
		struct drm_spriteengine_pass pass;
		uint64_t future;
	} grown[SCENE_PASSES] = { 0 };

	begin();
	for (size_t i = 0; i < SCENE_PASSES; i++)
		grown[i].pass = scene.passes[i];
	scene.job.passes = (uintptr_t)grown;
	scene.job.pass_size = sizeof(grown[0]);
	grown[SPRITES_PASS].future = 1;
	assert_int_equal(try_ioctl(scene.fd, DRM_IOCTL_SPRITEENGINE_SUBMIT, &scene.job), E2BIG);
	grown[SPRITES_PASS].future = 0;
	end();
}

static int try_outcome(struct drm_spriteengine_get_outcome get)
{
	return try_ioctl(scene.fd, DRM_IOCTL_SPRITEENGINE_OUTCOME, &get);
}

TEST(outcome_knows_only_the_last_64_jobs)
{
	typedef struct drm_spriteengine_get_outcome get;

	begin();
	scene.job.pass_count = 1;
	scene.job.flags = UAPI(SUBMIT_PASS_COUNTERS);
	assert_int_equal(try_outcome((get){ .job = 0 }), ENOENT);
	assert_int_equal(try_outcome((get){ .job = 1 }), ENOENT);
	for (int i = 0; i < 65; i++)
		submit(scene.fd, scene.job);
	expect_done(scene.fd, 65);
	assert_int_equal(try_outcome((get){ .job = 1 }), ENOENT);
	assert_int_equal(try_outcome((get){ .job = 2 }), 0);
	assert_int_equal(try_outcome((get){ .job = 66 }), ENOENT);
	assert_int_equal(try_outcome((get){ .job = 2, .flags = 1 }), EINVAL);
	assert_int_equal(try_outcome((get){ .job = 2, .counter_count = 1 }), EFAULT);
}

GROUP("ioctls", cmocka_unit_test(query_describes_the_card),
      cmocka_unit_test(create_refuses_each_bad_field),
      cmocka_unit_test(only_the_owner_maps_an_object_and_only_within_it),
      cmocka_unit_test(submit_refuses_a_bad_target), cmocka_unit_test(submit_refuses_bad_arrays),
      cmocka_unit_test(submit_refuses_bad_syncs), cmocka_unit_test(submit_refuses_a_bad_fill),
      cmocka_unit_test(submit_refuses_a_bad_map), cmocka_unit_test(submit_refuses_bad_sprites),
      cmocka_unit_test(submit_refuses_each_wrong_type_in_each_binding),
      cmocka_unit_test(a_newer_clients_passes_are_taken_if_their_new_fields_are_zero),
      cmocka_unit_test(outcome_knows_only_the_last_64_jobs));
