// SPDX-License-Identifier: MIT
/* The reference renderer against pixman, on what both can do; and the shrinker. */
#include "random_scene.h"
#include "shrink.h"
#include "testing.h"

#include <pixman.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH 96
#define HEIGHT 64

static const struct {
	enum se_hw_blend blend;
	pixman_op_t op;
} modes[] = {
	{ SE_HW_BLEND_OVER, PIXMAN_OP_OVER },
	{ SE_HW_BLEND_ADD, PIXMAN_OP_ADD },
	{ SE_HW_BLEND_COPY, PIXMAN_OP_SRC },
};

static struct scene scene;
static struct dice dice;
static struct reference_outcome outcome;
static uint32_t picture[SE_HW_MAX_TARGET * 128];
static pixman_indexed_t palette;

static int power_on(void **state)
{
	(void)state;
	scene = scene_create(RANDOM_SCENE_VRAM);
	return 0;
}

static int power_off(void **state)
{
	(void)state;
	scene_destroy(&scene);
	return 0;
}

static void render(void)
{
	reference_render(scene.vram, scene.vram_bytes, scene.job_buffer, picture, &outcome);
}

static void begin(void)
{
	scene_begin(&scene, WIDTH, HEIGHT);
	scene.job->flags = SE_HW_JOB_FLAGS_LOAD;
	random_pixels(&dice, scene_target_row(&scene, 0), scene.job->target.limit);
}

/* Gives a pass one random image, in the card's terms and in pixman's. */
static pixman_image_t *give_image(struct se_hw_pass *pass, int width, int height,
				  struct se_hw_source *source)
{
	bool argb = one_in(&dice, 2);
	int pitch = 256;
	uint32_t *pixels = scene_buffer(&scene, &pass->image, pitch * height);
	pixman_image_t *image = pixman_image_create_bits(argb ? PIXMAN_a8r8g8b8 : PIXMAN_c8, width,
							 height, pixels, pitch);

	random_pixels(&dice, pixels, pitch * height);
	random_pixels(&dice, palette.rgba, sizeof(palette.rgba));
	memcpy(scene_buffer(&scene, &pass->palette, sizeof(palette.rgba)), palette.rgba,
	       sizeof(palette.rgba));
	pass->colours = COUNT_OF(palette.rgba);
	pixman_image_set_indexed(image, &palette);
	*source = pixel_source(0, pitch, argb ? SE_HW_FORMAT_ARGB : SE_HW_FORMAT_I8);
	return image;
}

/* Pixman samples at a pixel's centre less its smallest step; the card at the position itself. */
static void set_transform(pixman_image_t *image, struct se_hw_transform t)
{
	pixman_transform_t matrix = { { { t.du_dx, t.du_dy, t.u + 1 - (t.du_dx + t.du_dy) / 2 },
					{ t.dv_dx, t.dv_dy, t.v + 1 - (t.dv_dx + t.dv_dy) / 2 },
					{ 0, 0, FIXED_ONE } } };

	pixman_image_set_transform(image, &matrix);
}

static struct se_hw_transform random_transform(void)
{
	struct se_hw_transform t;
	int32_t *terms = &t.u;

	for (int i = 0; i < 6; i++)
		terms[i] = 2 * roll_between(&dice, -FIXED_ONE, FIXED_ONE) * (i < 2 ? 16 : 1);
	return t;
}

/* Pixman tints first and blends after, as two steps, and must end with the reference's picture. */
static void expect_pixman_to_agree(pixman_image_t *image, uint32_t tint, pixman_op_t op, int x,
				   int y, int width, int height)
{
	pixman_image_t *mask = pixman_image_create_bits(PIXMAN_a8r8g8b8, 1, 1, &tint, 4);
	pixman_image_t *tinted = pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, NULL, 0);
	pixman_image_t *target = pixman_image_create_bits(PIXMAN_a8r8g8b8, WIDTH, HEIGHT,
							  scene_target_row(&scene, 0), WIDTH * 4);

	render();
	assert_int_equal(outcome.causes, 1 << SE_HW_CAUSE_NONE);
	pixman_image_set_repeat(mask, PIXMAN_REPEAT_NORMAL);
	pixman_image_set_component_alpha(mask, true);
	pixman_image_composite32(PIXMAN_OP_SRC, image, mask, tinted, 0, 0, 0, 0, 0, 0, width,
				 height);
	pixman_image_composite32(op, tinted, NULL, target, 0, 0, 0, 0, x, y, width, height);
	assert_memory_equal(picture, scene_target_row(&scene, 0), WIDTH * HEIGHT * 4);
	pixman_image_unref(image);
	pixman_image_unref(mask);
	pixman_image_unref(tinted);
	pixman_image_unref(target);
}

TEST(sprites_agree_with_pixman)
{
	for (uint32_t n = 0; n < 1500; n++) {
		int width = roll_between(&dice, 1, 64), height = roll_between(&dice, 1, 64);
		struct se_hw_sprite sprite = { .size = sprite_size(width, height) };
		struct se_hw_transform t = { .du_dx = FIXED_ONE, .dv_dy = FIXED_ONE };
		struct se_hw_pass *pass;
		pixman_image_t *image;

		begin();
		pass = scene_add_sprites(&scene, 1);
		image = give_image(pass, width, height, &sprite.source);
		sprite.x = roll_between(&dice, -width, WIDTH);
		sprite.y = roll_between(&dice, -height, HEIGHT);
		sprite.tint = n % 2 ? roll(&dice) : OPAQUE_WHITE;
		sprite.flags = SE_HW_PUT(SPRITE_FLAGS_BLEND, modes[n % 3].blend);

		/* Outside an affine sprite's image, pixman copies transparency and the card
		 * nothing. */
		if (modes[n % 3].blend != SE_HW_BLEND_COPY && one_in(&dice, 2)) {
			t = random_transform();
			memcpy(scene_buffer(&scene, &pass->transforms, sizeof(t)), &t, sizeof(t));
			sprite.flags |= SE_HW_SPRITE_FLAGS_AFFINE;
			sprite.box = sprite.size;
		} else {
			sprite.flags |= roll(&dice) & 3;
		}
		if (sprite.flags & SE_HW_SPRITE_FLAGS_FLIP_X)
			t.u = (width - 1) * FIXED_ONE, t.du_dx = -FIXED_ONE;
		if (sprite.flags & SE_HW_SPRITE_FLAGS_FLIP_Y)
			t.v = (height - 1) * FIXED_ONE, t.dv_dy = -FIXED_ONE;
		set_transform(image, t);
		scene_set_sprite(&scene, pass, 0, sprite);
		expect_pixman_to_agree(image, sprite.tint, modes[n % 3].op, sprite.x, sprite.y,
				       width, height);
	}
}

/* A map whose cells name the tiles of one image in order is that image, repeating. */
TEST(wrapping_maps_agree_with_pixman)
{
	for (uint32_t n = 0; n < 300; n++) {
		bool affine = n % 2;
		int across = affine ? 8 : roll_between(&dice, 1, 16), columns = 4;
		int down = affine ? 4 : roll_between(&dice, 1, 16), rows = 2;
		struct se_hw_transform t = random_transform();
		struct se_hw_source source, *table;
		struct se_hw_pass *pass;
		pixman_image_t *image;
		uint32_t *cells;

		begin();
		pass = scene_add_map(&scene, columns, rows, across, down, columns * rows);
		image = give_image(pass, columns * across, rows * down, &source);
		table = scene_at(&scene, pass->index);
		cells = scene_at(&scene, pass->list);
		for (int cell = 0; cell < columns * rows; cell++) {
			int size = source.layout & SE_HW_LAYOUT_FORMAT ? 4 : 1;

			source.offset =
				cell / columns * down * 256 + cell % columns * across * size;
			table[cells[cell] = cell + 1] = source;
		}
		pass->flags |= SE_HW_PASS_FLAGS_WRAP_X | SE_HW_PASS_FLAGS_WRAP_Y |
			       SE_HW_PUT(PASS_FLAGS_AFFINE, affine) |
			       SE_HW_PUT(PASS_FLAGS_BLEND, modes[n % 3].blend);
		pass->tint = roll(&dice);
		pass->placement = t;
		if (!affine) {
			pass->placement =
				(struct se_hw_transform){ .u = t.u >> 12, .v = t.v >> 12 };
			t = (struct se_hw_transform){ pass->placement.u * FIXED_ONE,
						      pass->placement.v * FIXED_ONE,
						      .du_dx = FIXED_ONE, .dv_dy = FIXED_ONE };
		}
		set_transform(image, t);
		pixman_image_set_repeat(image, PIXMAN_REPEAT_NORMAL);
		expect_pixman_to_agree(image, pass->tint, modes[n % 3].op, 0, 0, WIDTH, HEIGHT);
	}
}

TEST(subtract_and_multiply_keep_the_targets_alpha)
{
	assert_int_equal(reference_blend(SE_HW_BLEND_SUBTRACT, 0xff102080, 0x80404040), 0x80302000);
	assert_int_equal(reference_blend(SE_HW_BLEND_MULTIPLY, 0xffff8000, 0x80404040), 0x80402000);
	assert_int_equal(reference_blend(SE_HW_BLEND_MULTIPLY, 0, 0x80404040), 0x80404040);
}

static bool draws_a_marked_pixel(void *opaque)
{
	(void)opaque;
	render();
	for (uint32_t i = 0; !outcome.must_fault && i < scene.job->width * scene.job->height; i++)
		if (picture[i] == 0x12345678)
			return true;
	return false;
}

TEST(a_failure_shrinks_to_the_pass_and_pixel_behind_it)
{
	struct se_hw_pass *culprit;

	begin();
	scene_add_fill(&scene, OPAQUE_WHITE);
	culprit = scene_add_fill(&scene, 0x12345678);
	culprit->flags |= SE_HW_PUT(PASS_FLAGS_BLEND, SE_HW_BLEND_COPY);
	culprit->clip_left = 40;
	culprit->clip_top = 9;
	scene_add_sprites(&scene, 100);
	shrink(&scene, draws_a_marked_pixel, NULL);
	assert_int_equal(scene.job->passes, 1);
	assert_int_equal(scene.job->width, 41);
	assert_int_equal(scene.job->height, 10);
	assert_int_equal(scene.passes[0].tint, 0x12345678);
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		CASE(sprites_agree_with_pixman),
		CASE(wrapping_maps_agree_with_pixman),
		CASE(subtract_and_multiply_keep_the_targets_alpha),
		CASE(a_failure_shrinks_to_the_pass_and_pixel_behind_it),
	};

	choose_tests(argc, argv);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
