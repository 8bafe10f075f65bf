// SPDX-License-Identifier: MIT
/* Eviction. Run with 16 MiB of VRAM. */
#include "cases.h"

#define CLIENTS 8

static struct scene scene;

/* With no clients, only a console may be using some. */
static uint64_t free_vram(int fd)
{
	return query(fd).vram_size - query(fd).vram_used;
}

static void draw_frames(unsigned int seed)
{
	scene_init_sized(&scene, open_render_node(0), seed, (size_t)4 * MIB);
	for (int frame = 0; frame < 8; frame++)
		scene_draw(&scene);
}

TEST(clients_with_twice_the_vram_take_turns_correctly)
{
	static struct scene scenes[CLIENTS];
	int fd = open_render_node(0);
	uint64_t used = query(fd).vram_used;

	assert_true(CLIENTS * 4ULL * MIB >= 2 * query(fd).vram_size);
	for (unsigned int i = 0; i < CLIENTS; i++)
		scene_init_sized(&scenes[i], open_render_node(0), i, (size_t)4 * MIB);
	for (unsigned int i = 0; i < 2 * CLIENTS; i++)
		scene_draw(&scenes[i % CLIENTS]);
	close_everything();
	expect_vram_used(open_render_node(0), used);
}

TEST(clients_with_twice_the_vram_draw_correctly_at_once_under_a_steady_display)
{
	struct screen screen = screen_open(0);
	struct frame frame = frame_create(screen.fd, 320, 200, 1);
	pid_t children[CLIENTS];

	screen_show(&screen, frame);
	for (unsigned int i = 0; i < CLIENTS; i++)
		children[i] = start_child(draw_frames, i);
	for (unsigned int i = 0; i < CLIENTS; i++)
		expect_child_passes(children[i]);
	expect_frame_on_screen(0, frame);
}

TEST(a_job_fits_although_its_own_objects_split_the_free_space)
{
	int fd = open_render_node(0);
	uint32_t spacer = create_handle(fd, UAPI(TYPE_IMAGE), (size_t)8 * MIB);

	scene_init_sized(&scene, fd, 1, (size_t)12 * MIB);
	assert_int_equal(drmCloseBufferHandle(fd, spacer), 0);
	scene_draw(&scene);
}

TEST(a_job_larger_than_vram_is_refused_and_evicts_nothing)
{
	int fd = open_render_node(0);
	uint64_t used;

	scene_init_sized(&scene, fd, 1, (size_t)9 * MIB);
	scene.job.target.handle = create_handle(fd, UAPI(TYPE_TARGET), (size_t)9 * MIB);
	used = query(fd).vram_used;
	assert_int_equal(try_ioctl(fd, DRM_IOCTL_SPRITEENGINE_SUBMIT, &scene.job), ENOSPC);
	assert_int_equal(query(fd).vram_used, used);
}

TEST(mapping_and_exporting_all_of_vram_pins_none_of_it)
{
	int fd = open_render_node(0), buffer;
	struct object hoard = create_object(fd, UAPI(TYPE_TARGET), free_vram(fd));

	hoard.words[hoard.size / 4 - 1] = 0x12345678;
	assert_int_equal(query(fd).vram_used, query(fd).vram_size);
	assert_int_equal(drmPrimeHandleToFD(fd, hoard.handle, DRM_RDWR, &buffer), 0);
	close_at_end(buffer);
	draw_frames(1);
	assert_int_equal(hoard.words[hoard.size / 4 - 1], 0x12345678);
}

TEST(an_object_born_outside_vram_enters_it_as_zeros)
{
	int fd = open_render_node(0);
	struct object hoard = create_object(fd, UAPI(TYPE_IMAGE), free_vram(fd));
	uint32_t target = create_handle(fd, UAPI(TYPE_TARGET), MIB);

	memset(hoard.words, 0xee, hoard.size);
	expect_done(fd, submit(fd, job_for(target, 8, 8, NULL, 0)));
	expect_colour(map_object(fd, target, MIB).words, MIB / 4, 0);
}

TEST(even_the_display_cannot_pin_all_of_vram)
{
	struct screen screen = screen_open(0);
	struct object huge = create_object(screen.fd, UAPI(TYPE_TARGET), (size_t)13 * MIB);

	screen_set_mode(&screen, 320, 200);
	screen_set_plane(&screen, screen.primary, frame_of(screen.fd, huge, 320, 200), 0, 0);
	assert_int_equal(screen_commit(&screen, DRM_MODE_ATOMIC_ALLOW_MODESET), ENOSPC);
}

GROUP("memory", cmocka_unit_test(clients_with_twice_the_vram_take_turns_correctly),
      cmocka_unit_test(clients_with_twice_the_vram_draw_correctly_at_once_under_a_steady_display),
      cmocka_unit_test(a_job_fits_although_its_own_objects_split_the_free_space),
      cmocka_unit_test(a_job_larger_than_vram_is_refused_and_evicts_nothing),
      cmocka_unit_test(mapping_and_exporting_all_of_vram_pins_none_of_it),
      cmocka_unit_test(an_object_born_outside_vram_enters_it_as_zeros),
      cmocka_unit_test(even_the_display_cannot_pin_all_of_vram));
