// SPDX-License-Identifier: MIT
/* A client can neither read nor change what is another's. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "cases.h"

#define SECRET 0xff5ec2e7u
#define PAGE ((size_t)4096)

static struct scene scene;

/* One client's objects, each of one page, with pages of another client's secrets around them. */
struct neighbours {
	int fd;
	struct object own[UAPI(TYPE_TARGET) + 1];
	struct object secrets[2 * (UAPI(TYPE_TARGET) + 1)];
	struct drm_spriteengine_pass pass;
};

static void paint(struct object object, uint32_t colour)
{
	for (size_t i = 0; i < object.size / 4; i++)
		object.words[i] = colour;
}

static void move_in(struct neighbours *n)
{
	int owner = open_render_node(0);
	size_t secrets = 0;

	n->fd = open_render_node(0);
	for (uint32_t type = UAPI(TYPE_SPRITE_LIST); type <= UAPI(TYPE_TARGET); type++) {
		n->secrets[secrets++] = create_object(owner, type, PAGE);
		n->own[type] = create_object(n->fd, type, PAGE);
		n->secrets[secrets++] = create_object(owner, type, PAGE);
	}
	while (secrets)
		paint(n->secrets[--secrets], SECRET);
	paint(n->own[UAPI(TYPE_IMAGE)], 0xff000001);

	n->pass = fill_pass(0);
	n->pass.image.handle = n->own[UAPI(TYPE_IMAGE)].handle;
	n->pass.kind = UAPI(KIND_SPRITES);
	n->pass.sprite_count = 1;
	n->pass.list.handle = n->pass.index.handle = n->own[UAPI(TYPE_SPRITE_LIST)].handle;
	n->pass.index.offset = 2048;
	n->pass.transforms.handle = n->own[UAPI(TYPE_TABLE)].handle;
}

/* Runs the pass over a target that fills its page, and checks that no secret moved. */
static struct drm_spriteengine_outcome try_pass(const struct neighbours *n)
{
	struct object target = n->own[UAPI(TYPE_TARGET)];
	struct drm_spriteengine_outcome outcome =
		await_job(n->fd, submit(n->fd, job_for(target.handle, 32, 32, &n->pass, 1)));

	for (size_t i = 0; i < PAGE / 4; i++)
		assert_int_not_equal(target.words[i], SECRET);
	for (size_t i = 0; i < COUNT(n->secrets) && n->secrets[i].words; i++)
		expect_colour(n->secrets[i].words, PAGE / 4, SECRET);
	return outcome;
}

static void expect_fault(const struct neighbours *n, uint32_t slot)
{
	struct drm_spriteengine_outcome outcome = try_pass(n);

	assert_int_equal(outcome.status, UAPI(STATUS_BOUNDS));
	assert_int_equal(outcome.fault_slot, slot);
}

static void expect_no_fault(const struct neighbours *n)
{
	assert_int_equal(try_pass(n).status, UAPI(STATUS_DONE));
}

static struct drm_spriteengine_sprite *one_pixel_sprite(const struct neighbours *n)
{
	struct drm_spriteengine_sprite *sprite = (void *)n->own[UAPI(TYPE_SPRITE_LIST)].words;

	*sprite = (struct drm_spriteengine_sprite){
		.width = 1,
		.height = 1,
		.box_width = 1,
		.box_height = 1,
		.source.format = UAPI(SOURCE_ARGB),
		.tint = 0xffffffff,
	};
	return sprite;
}

TEST(a_sprite_reaches_the_last_pixel_of_its_image_and_no_further)
{
	static const uint32_t outside[] = {
		PAGE, PAGE + 4, 2 * PAGE, 1u << 31, -(uint32_t)PAGE, -4u
	};
	struct neighbours n = { 0 };
	struct drm_spriteengine_sprite *sprite;

	move_in(&n);
	sprite = one_pixel_sprite(&n);
	sprite->source.offset = PAGE - 4;
	expect_no_fault(&n);
	assert_int_equal(n.own[UAPI(TYPE_TARGET)].words[0], 0xff000001);
	sprite->width = 2;
	expect_fault(&n, UAPI(SLOT_IMAGE));

	sprite->width = 1;
	for (size_t i = 0; i < COUNT(outside); i++) {
		sprite->source.offset = outside[i];
		expect_fault(&n, UAPI(SLOT_IMAGE));
	}

	n.pass.image.offset = 256;
	sprite->source.offset = PAGE - 256 - 4;
	expect_no_fault(&n);
	sprite->source.offset += 4;
	expect_fault(&n, UAPI(SLOT_IMAGE));
}

TEST(a_sprite_reaches_its_last_transform_and_no_further)
{
	struct neighbours n = { 0 };
	struct drm_spriteengine_sprite *sprite;

	move_in(&n);
	sprite = one_pixel_sprite(&n);
	sprite->flags = UAPI(SPRITE_AFFINE);
	sprite->transform = PAGE / sizeof(struct drm_spriteengine_transform) - 1;
	expect_no_fault(&n);
	sprite->transform++;
	expect_fault(&n, UAPI(SLOT_TRANSFORMS));
}

TEST(an_index_past_the_colour_table_is_transparent)
{
	struct neighbours n = { 0 };

	move_in(&n);
	paint(n.own[UAPI(TYPE_PALETTE)], 0xff000002);
	n.pass.palette.handle = n.own[UAPI(TYPE_PALETTE)].handle;
	n.pass.colours = 1024;
	one_pixel_sprite(&n)->source.format = UAPI(SOURCE_COLOUR_BASE)(1022);
	expect_no_fault(&n);
	assert_int_equal(n.own[UAPI(TYPE_TARGET)].words[0], 0xff000002);
	one_pixel_sprite(&n)->source.format = UAPI(SOURCE_COLOUR_BASE)(1023);
	expect_no_fault(&n);
	assert_int_equal(n.own[UAPI(TYPE_TARGET)].words[0], 0);
}

TEST(a_cell_reaches_its_last_tile_and_no_further)
{
	struct neighbours n = { 0 };
	uint32_t *cell;

	move_in(&n);
	n.pass = (struct drm_spriteengine_pass){
		.kind = UAPI(KIND_MAP),
		.tint = 0xffffffff,
		.clip_right = 32,
		.clip_bottom = 32,
		.map_width = 32,
		.map_height = 32,
		.tile_width = 1,
		.tile_height = 1,
		.image = n.pass.image,
		.list.handle = n.own[UAPI(TYPE_TILE_MAP)].handle,
		.index.handle = n.own[UAPI(TYPE_TABLE)].handle,
	};
	cell = &n.own[UAPI(TYPE_TILE_MAP)].words[PAGE / 4 - 1];
	*cell = PAGE / sizeof(struct drm_spriteengine_source) - 1;
	expect_no_fault(&n);
	++*cell;
	expect_fault(&n, UAPI(SLOT_INDEX));
}

static atomic_bool scribbling;

static void *scribble(void *data)
{
	volatile struct drm_spriteengine_sprite *sprites = data;
	unsigned int seed = 1;

	while (scribbling) {
		volatile struct drm_spriteengine_sprite *sprite = &sprites[rand_r(&seed) % 64];

		sprite->x = (int16_t)(rand_r(&seed) % 32);
		sprite->source.offset =
			rand_r(&seed) % 128 ? 0 : rand_r(&seed) % (4 * PAGE) - 2 * PAGE;
	}
	return NULL;
}

TEST(a_list_rewritten_while_jobs_run_reveals_nothing)
{
	unsigned int ended[UAPI(STATUS_CANCELLED) + 1] = { 0 };
	struct drm_spriteengine_sprite *sprites;
	static struct neighbours n;
	pthread_t thread;

	move_in(&n);
	sprites = one_pixel_sprite(&n);
	sprites->width = 8;
	for (int i = 1; i < 64; i++)
		sprites[i] = sprites[0];
	n.pass.sprite_count = 64;

	scribbling = true;
	assert_int_equal(pthread_create(&thread, NULL, scribble, sprites), 0);
	for (int i = 0;
	     i < 5000 && (ended[UAPI(STATUS_DONE)] < 20 || ended[UAPI(STATUS_BOUNDS)] < 20); i++)
		ended[try_pass(&n).status]++;
	scribbling = false;
	pthread_join(thread, NULL);
	assert_true(ended[UAPI(STATUS_DONE)] >= 20 && ended[UAPI(STATUS_BOUNDS)] >= 20);
}

TEST(freed_memory_comes_back_as_zeros)
{
	int first = open_render_node(0), second = open_render_node(0);

	for (uint32_t type = UAPI(TYPE_SPRITE_LIST); type <= UAPI(TYPE_TARGET); type++) {
		struct object object = create_object(first, type, 5 * PAGE);

		paint(object, SECRET);
		destroy_object(first, object);
		expect_colour(create_object(second, type, 5 * PAGE).words, 5 * PAGE / 4, 0);
	}
}

TEST(memory_is_not_reused_while_a_job_still_needs_it)
{
	struct object fresh[8];
	int other = open_render_node(0);
	uint64_t job;

	scene_init(&scene, open_render_node(0), 1);
	hold_engine();
	job = submit(scene.fd, scene.job);
	for (uint32_t type = UAPI(TYPE_SPRITE_LIST); type < UAPI(TYPE_TARGET); type++)
		destroy_object(scene.fd, scene.objects[type]);
	for (size_t i = 0; i < COUNT(fresh); i++) {
		fresh[i] = create_object(other, UAPI(TYPE_IMAGE), 4 * PAGE);
		paint(fresh[i], SECRET);
	}
	release_engine();
	expect_done(scene.fd, job);
	scene_expect_picture(&scene);
}

TEST(handles_and_outcomes_belong_to_one_file)
{
	struct drm_spriteengine_get_outcome get = { .job = 1 };
	int other = open_render_node(0);

	scene_init(&scene, open_render_node(0), 1);
	scene_draw(&scene);
	assert_int_equal(try_ioctl(other, DRM_IOCTL_SPRITEENGINE_SUBMIT, &scene.job), ENOENT);
	assert_int_equal(try_ioctl(other, DRM_IOCTL_SPRITEENGINE_OUTCOME, &get), ENOENT);
}

GROUP("isolation", cmocka_unit_test(a_sprite_reaches_the_last_pixel_of_its_image_and_no_further),
      cmocka_unit_test(a_sprite_reaches_its_last_transform_and_no_further),
      cmocka_unit_test(an_index_past_the_colour_table_is_transparent),
      cmocka_unit_test(a_cell_reaches_its_last_tile_and_no_further),
      cmocka_unit_test(a_list_rewritten_while_jobs_run_reveals_nothing),
      cmocka_unit_test(freed_memory_comes_back_as_zeros),
      cmocka_unit_test(memory_is_not_reused_while_a_job_still_needs_it),
      cmocka_unit_test(handles_and_outcomes_belong_to_one_file));
