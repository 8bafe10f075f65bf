// SPDX-License-Identifier: MIT
#include "cases.h"

static struct scene scene;

TEST(every_kind_of_pass_draws_what_the_reference_does)
{
	for (unsigned int seed = 1; seed <= 8; seed++) {
		scene_init(&scene, open_render_node(0), seed);
		scene_draw(&scene);
	}
}

/* The reference is given the encoder's work. This picture is worked out from the uAPI alone. */
TEST(a_map_lands_where_its_fields_say)
{
	int fd = open_render_node(0);
	struct object target = create_object(fd, UAPI(TYPE_TARGET), 4096);
	struct object image = create_object(fd, UAPI(TYPE_IMAGE), 4096);
	struct object map = create_object(fd, UAPI(TYPE_TILE_MAP), 4096);
	struct object tiles = create_object(fd, UAPI(TYPE_TABLE), 4096);
	struct drm_spriteengine_pass pass = {
		.kind = UAPI(KIND_MAP),
		.flags = UAPI(PASS_WRAP_X),
		.tint = 0xffffffff,
		.clip_left = 1,
		.clip_top = 2,
		.clip_right = 29,
		.clip_bottom = 15,
		.offset_x = 3,
		.offset_y = 5,
		.map_width = 4,
		.map_height = 3,
		.tile_width = 5,
		.tile_height = 2,
		.image = { image.handle, 256 },
		.list = { map.handle, 512 },
		.index = { tiles.handle, 768 },
		.placement = { .u = 7, .v = 1 },
	};
	struct drm_spriteengine_submit job = job_for(target.handle, 32, 16, &pass, 1);
	struct drm_spriteengine_source *table = (void *)(tiles.words + 768 / 4);

	/* The tiles are cut from a 20x6 picture whose pixels hold their own position. */
	for (uint32_t i = 0; i < 20 * 6; i++)
		image.words[256 / 4 + i] = 0xff000000 | i;
	for (uint32_t cell = 0; cell < 12; cell++) {
		map.words[512 / 4 + cell] = cell + 1;
		table[cell + 1] =
			(struct drm_spriteengine_source){ 4 * (cell / 4 * 40 + cell % 4 * 5), 80,
							  UAPI(SOURCE_ARGB) };
	}
	job.target.offset = 1024;
	expect_done(fd, submit(fd, job));

	expect_colour(target.words, 256, 0);
	for (int i = 0; i < 32 * 16; i++) {
		int x = i % 32, y = i / 32, u = (x - 3 + 7) % 20, v = y - 5 + 1;
		bool drawn = x >= 1 && x < 29 && v >= 0 && v < 6;

		assert_int_equal(target.words[256 + i], drawn ? 0xff000000 | (v * 20 + u) : 0);
	}
}

TEST(a_job_has_up_to_256_passes_and_can_start_from_its_target)
{
	static struct drm_spriteengine_pass passes[UAPI(MAX_PASSES)];
	int fd = open_render_node(0);
	struct object target = create_object(fd, UAPI(TYPE_TARGET), 4096);
	struct drm_spriteengine_submit job = job_for(target.handle, 8, 8, passes, COUNT(passes));

	for (size_t i = 0; i < COUNT(passes); i++) {
		passes[i] = fill_pass(i % 4 == 3 ? 0x01000001 : 0);
		passes[i].blend = UAPI(BLEND_ADD);
	}
	expect_done(fd, submit(fd, job));
	expect_colour(target.words, 64, 0x40000040);
	job.flags = UAPI(SUBMIT_LOAD);
	expect_done(fd, submit(fd, job));
	expect_colour(target.words, 64, 0x80000080);
	expect_done(fd, submit(fd, job_for(target.handle, 8, 8, NULL, 0)));
	expect_colour(target.words, 64, 0);
}

TEST(a_target_is_a_later_jobs_image)
{
	int fd = open_render_node(0);
	struct object copy = create_object(fd, UAPI(TYPE_TARGET), sizeof(scene.picture));
	struct object list = create_object(fd, UAPI(TYPE_SPRITE_LIST), 4096);
	struct drm_spriteengine_pass pass = fill_pass(0);

	scene_init(&scene, fd, 1);
	((struct drm_spriteengine_sprite *)list.words)[1] = (struct drm_spriteengine_sprite){
		.width = SCENE_WIDTH,
		.height = SCENE_HEIGHT,
		.source = { 0, SCENE_WIDTH * 4, UAPI(SOURCE_ARGB) },
		.tint = 0xffffffff,
		.flags = UAPI(SPRITE_BLEND)(UAPI(BLEND_COPY)),
	};
	((struct drm_spriteengine_extent *)(list.words + 64))[1].last_row = SCENE_HEIGHT - 1;
	pass.kind = UAPI(KIND_SPRITES);
	pass.first_sprite = 1;
	pass.sprite_count = 1;
	pass.image = scene.job.target;
	pass.list.handle = pass.index.handle = list.handle;
	pass.index.offset = 256;

	submit(fd, scene.job);
	expect_done(fd, submit(fd, job_for(copy.handle, SCENE_WIDTH, SCENE_HEIGHT, &pass, 1)));
	assert_memory_equal(copy.words, scene.picture, sizeof(scene.picture));
}

static struct drm_spriteengine_get_outcome count_passes(struct drm_spriteengine_counters *counters,
							uint32_t room)
{
	struct drm_spriteengine_get_outcome get = {
		.job = submit(scene.fd, scene.job),
		.deadline_ns = now_ns() + PATIENCE,
		.counters = (uintptr_t)counters,
		.counter_count = room,
	};

	assert_int_equal(try_ioctl(scene.fd, DRM_IOCTL_SPRITEENGINE_OUTCOME, &get), 0);
	return get;
}

TEST(pass_counters_add_up_to_the_jobs)
{
	struct drm_spriteengine_counters counters[16], sum = { 0 };
	struct drm_spriteengine_get_outcome get;

	scene_init(&scene, open_render_node(0), 1);
	assert_int_equal(count_passes(counters, COUNT(counters)).counter_count, 0);
	scene.job.flags = UAPI(SUBMIT_PASS_COUNTERS);
	assert_int_equal(count_passes(counters, 2).counter_count, 2);

	get = count_passes(counters, COUNT(counters));
	assert_int_equal(get.counter_count, SCENE_PASSES + 1);
	for (size_t i = 0; i < get.counter_count; i++) {
		assert_true(counters[i].clocks > 0);
		sum.clocks += counters[i].clocks;
		sum.misses += counters[i].misses;
	}
	assert_in_range(sum.clocks, get.outcome.total.clocks - 16, get.outcome.total.clocks);
	assert_int_equal(sum.misses, get.outcome.total.misses);
	assert_true(sum.misses > 0);
}

TEST(a_dumb_buffer_of_the_largest_size_is_a_target)
{
	struct drm_mode_create_dumb dumb = { .width = 2047, .height = 2048, .bpp = 32 };
	struct drm_spriteengine_pass pass = fill_pass(0xff010203);
	int fd = open_primary_node(0);

	assert_int_equal(try_ioctl(fd, DRM_IOCTL_MODE_CREATE_DUMB, &dumb), 0);
	assert_int_equal(dumb.pitch, 8192);
	expect_done(fd, submit(fd, job_for(dumb.handle, 2048, 2, &pass, 1)));
	expect_colour(map_object(fd, dumb.handle, dumb.size).words, 4096, 0xff010203);
}

static void become_32_bit_client(unsigned int fd)
{
	dup2((int)fd, STDIN_FILENO);
	execl(CLIENT_32, CLIENT_32, NULL);
	fail_msg("%s: %m", CLIENT_32);
}

TEST(a_32_bit_client_draws)
{
	expect_child_passes(start_child(become_32_bit_client, open_render_node(0)));
}

GROUP("drawing", cmocka_unit_test(every_kind_of_pass_draws_what_the_reference_does),
      cmocka_unit_test(a_map_lands_where_its_fields_say),
      cmocka_unit_test(a_job_has_up_to_256_passes_and_can_start_from_its_target),
      cmocka_unit_test(a_target_is_a_later_jobs_image),
      cmocka_unit_test(pass_counters_add_up_to_the_jobs),
      cmocka_unit_test(a_dumb_buffer_of_the_largest_size_is_a_target),
      cmocka_unit_test(a_32_bit_client_draws));
