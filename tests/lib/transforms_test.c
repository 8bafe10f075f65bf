/* SPDX-License-Identifier: MIT */
#include "fixture.h"

#include <math.h>

static void a_pivot_holds_under_flips(void **state)
{
	struct art art = make_art(9, 7, 20);

	se_image_set_pivot(art.image, 2, 6);
	for (unsigned int flip = 0; flip < 4; flip++) {
		se_draw(se, (se_sprite){ art.image, 20, 20, .flip = flip });
		paint_art(art, flip & SE_FLIP_X ? 13 : 18, flip & SE_FLIP_Y ? 19 : 14, flip);

		/* The named pivots are points of the frame, so these flip in place. */
		se_draw(se,
			(se_sprite){ art.image, 40, 2, .flip = flip, .pivot = SE_PIVOT_TOP_LEFT });
		paint_art(art, 40, 2, flip);
		se_draw(se,
			(se_sprite){ art.image, 40, 20, .flip = flip, .pivot = SE_PIVOT_CENTRE });
		paint_art(art, 36, 17, flip);
		se_draw(se, (se_sprite){ art.image, 40, 40, .flip = flip, .pivot = SE_PIVOT_FEET });
		paint_art(art, 36, 33, flip);
		assert_frame();
	}
}

static void a_quarter_turn_moves_pixels_and_loses_none(void **state)
{
	struct art art = make_art(9, 7, 0);

	se_image_set_pivot(art.image, 2, 3);
	se_draw(se, (se_sprite){ art.image, 10, 10, .angle = 90 });
	se_draw(se, (se_sprite){ art.image, 30, 10, .angle = -180 });
	se_draw(se, (se_sprite){ art.image, 50, 10, .angle = 720 });
	for (int i = 0; i < 9 * 7; i++)
		paint(10 + 2 - i / 9, 10 - 2 + i % 9, art.pixels[i]);
	paint_art(art, 30 - 7, 10 - 4, SE_FLIP_X | SE_FLIP_Y);
	paint_art(art, 48, 7, 0);
	assert_frame();
}

static void a_whole_scale_repeats_pixels(void **state)
{
	struct art art = make_art(30, 9, 50);

	se_draw(se, (se_sprite){ art.image, -7, 30, .scale = se_scale(3, 5) });
	for (int i = 0; i < 30 * 9; i++)
		paint_rect((se_rect){ -7 + i % 30 * 3, 30 + i / 30 * 5, 3, 5 }, art.pixels[i]);
	assert_frame();
}

/* Undoes the turn, the shear, the scale and the flips, a step at a time. */
static se_point trace_back(se_sprite sprite, se_point pivot, int x, int y)
{
	double turn = sprite.angle * M_PI / 180, dx = x + 0.5 - sprite.x, dy = y + 0.5 - sprite.y;
	double a = dx * cos(turn) + dy * sin(turn), b = dy * cos(turn) - dx * sin(turn);
	double skew = 1 - sprite.shear.x * sprite.shear.y;
	double u = (a - sprite.shear.x * b) / skew / (1 + sprite.scale.x_less_one);
	double v = (b - sprite.shear.y * a) / skew / (1 + sprite.scale.y_less_one);

	return (se_point){ pivot.x + (sprite.flip & SE_FLIP_X ? -u : u),
			   pivot.y + (sprite.flip & SE_FLIP_Y ? -v : v) };
}

static bool is_near_an_edge(se_point at)
{
	return fabsf(at.x - roundf(at.x)) < 0.01f || fabsf(at.y - roundf(at.y)) < 0.01f;
}

static void any_transform_samples_the_nearest_pixel(void **state)
{
	se_colour pixels[13][17];
	se_image *image;
	int covered = 0;

	for (int i = 0; i < 13 * 17; i++)
		pixels[i / 17][i % 17] = SE_RGB(i % 17, i / 17, 255);
	image = se_image_create(se, (se_pixels){ 17, 13, .colours = (se_colour *)pixels });

	for (int round = 0; round < 240; round++) {
		int n = round % 60;
		se_point pivot = { n % 20 - 2, roll(-3, 16) };
		se_sprite sprite = { image, 2 * n - 30, roll(-20, HEIGHT + 20), .flip = n % 4 };
		const se_colour(*shown)[WIDTH];

		sprite.angle = roll(-4000, 4000) / 10.0f;
		if (round >= 60 && round < 180)
			sprite.scale = se_scale(0.3f + n / 15.0f,
						roll(10, 300) / (n % 5 ? 100.0f : -100.0f));
		if (round >= 120 && round < 180)
			sprite.shear = (se_point){ (n % 7 - 3) / 5.0f, roll(-6, 6) / 10.0f };
		if (round >= 180) {
			/* A long arm shows any error in the angle. */
			pivot.x = -230;
			sprite.x = WIDTH / 2.0f - rint(238 * cos(sprite.angle * M_PI / 180));
			sprite.y = HEIGHT / 2.0f - rint(238 * sin(sprite.angle * M_PI / 180));
		}
		se_image_set_pivot(image, pivot.x, pivot.y);
		se_draw(se, sprite);
		shown = show();

		for (int i = 0; i < WIDTH * HEIGHT; i++) {
			se_point at = trace_back(sprite, pivot, i % WIDTH, i / WIDTH);
			bool inside = at.x >= 0 && at.x < 17 && at.y >= 0 && at.y < 13;

			if (!is_near_an_edge(at))
				assert_int_equal(shown[i / WIDTH][i % WIDTH],
						 inside ? pixels[(int)at.y][(int)at.x] : SE_BLACK);
			covered += inside;
		}
	}
	assert_true(covered > 15000);
}

/* Across its box, the source position passes 2^16 and so would come round. */
static void a_sliver_has_no_ghosts(void **state)
{
	se_sprite sliver = { make_solid(200, 2000, SE_WHITE), 32, 24, .pivot = SE_PIVOT_CENTRE };
	const se_colour(*shown)[WIDTH];

	sliver.scale = se_scale(1, M_SQRT1_2 / 4096);
	sliver.angle = 45;
	se_draw(se, sliver);
	shown = show();
	for (int y = 0; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++)
			assert_int_equal(shown[y][x], x - 32 == y - 24 ? SE_WHITE : SE_BLACK);
}

static void the_pieces_of_a_large_image_meet_when_scaled(void **state)
{
	struct art art = make_art(4200, 4, 100);

	se_draw(se, (se_sprite){ art.image, -4070, 0, .scale = se_scale(2, 2) });
	for (int i = 0; i < 4200 * 4; i++)
		paint_rect((se_rect){ -4070 + i % 4200 * 2, i / 4200 * 2, 2, 2 }, art.pixels[i]);
	assert_frame();
}

/* The same 12x10 frame, whole and trimmed to the 5x4 pixels at 2,3 that it uses. */
static void make_trimmed_pair(se_image **whole, const se_image **trimmed)
{
	struct art art = make_art(5, 4, 0);
	se_colour pixels[10][12] = { 0 };

	for (int i = 0; i < 5 * 4; i++)
		pixels[3 + i / 5][2 + i % 5] = art.pixels[i];
	*whole = se_image_create(se, (se_pixels){ 12, 10, .colours = (se_colour *)pixels });
	se_png_save(se, "part.png", art.pixels, 5, 4);
	write_text("part.json",
		   "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 5, \"h\": 4},"
		   "\"spriteSourceSize\": {\"x\": 2, \"y\": 3, \"w\": 5, \"h\": 4},"
		   "\"sourceSize\": {\"w\": 12, \"h\": 10}, \"trimmed\": true,"
		   "\"duration\": 100}], \"meta\": {\"image\": \"part.png\"}}");
	*trimmed = se_sheet_image(se_sheet_load(se, "part.json"), 0);
}

static void draw_poses(se_image *image, int angle)
{
	se_image_set_pivot(image, 3.5f, 8);
	for (int i = 0; i < 16; i++) {
		int column = i % 4, row = i / 4;

		se_draw(se, (se_sprite){ image, 8 + 15 * column, 9 + 10 * row, .angle = angle,
					 .flip = column, .pivot = row });
	}
}

static void trimming_changes_no_picture(void **state)
{
	static const se_rect crops[] = { { 0, 0, 12, 10 }, { 4, 1, 7, 4 }, { 8, 0, 3, 3 } };
	const se_image *trimmed;
	se_image *whole;

	make_trimmed_pair(&whole, &trimmed);
	for (size_t i = 0; i < COUNT_OF(crops); i++) {
		for (int angle = 0; angle < 150; angle += 53) {
			draw_poses(se_image_crop(whole, crops[i]), angle);
			memcpy(expected, show(), sizeof(expected));
			draw_poses(se_image_crop(trimmed, crops[i]), angle);
			assert_frame();
		}
	}
}

GROUP(transforms, TEST(trimming_changes_no_picture), TEST(a_pivot_holds_under_flips),
      TEST(a_quarter_turn_moves_pixels_and_loses_none), TEST(a_whole_scale_repeats_pixels),
      TEST(any_transform_samples_the_nearest_pixel), TEST(a_sliver_has_no_ghosts),
      TEST(the_pieces_of_a_large_image_meet_when_scaled));
