/* SPDX-License-Identifier: MIT */
#include "fixture.h"

#include <math.h>

static void sprites_of_any_sheet_format_and_blend_interleave(void **state)
{
	struct art arts[24];

	/* Between them, these have more colours than the card's table. */
	for (size_t i = 0; i < COUNT_OF(arts); i++)
		arts[i] = make_art(roll(1, 40), roll(1, 30), i % 4 ? roll(2, 200) : 0);

	for (int frame = 0; frame < 20; frame++) {
		for (int n = 0; n < 40; n++) {
			struct art art = arts[roll(0, COUNT_OF(arts) - 1)];
			int x = roll(-45, WIDTH + 5), y = roll(-35, HEIGHT + 5),
			    faded = roll(0, 1) * roll(0, 255);
			se_sprite sprite = { art.image, x, y, .fade = faded / 255.0f,
					     .flip = roll(0, 3) };

			sprite.blend = roll(SE_BLEND_OVER, SE_BLEND_COPY);
			sprite.tint = roll(0, 1) ? SE_BLACK | roll(0, 0xffffff) : 0;
			se_draw(se, sprite);
			for (int i = 0; i < art.width * art.height; i++) {
				int u = i % art.width, v = i / art.width;

				paint_tinted(x + (sprite.flip & SE_FLIP_X ? art.width - 1 - u : u),
					     y + (sprite.flip & SE_FLIP_Y ? art.height - 1 - v : v),
					     art.pixels[i], sprite.blend,
					     (sprite.tint ? sprite.tint : SE_WHITE) -
						     ((se_colour)faded << 24));
			}
		}
		assert_frame();
		assert_int_equal(se_statistics(se).passes, 1);
	}
}

static void a_black_tint_and_a_whole_fade_are_not_defaults(void **state)
{
	se_image *white = make_solid(4, 4, SE_WHITE);

	se_clear(se, RED);
	se_draw(se, (se_sprite){ white, 0, 0, .tint = SE_BLACK });
	se_draw(se, (se_sprite){ white, 8, 0, .fade = 1 });
	se_draw(se, (se_sprite){ white, 16, 0, .fade = 7 });
	se_draw(se, (se_sprite){ white, 24, 0, .scale = se_scale(0, 0) });
	se_draw(se, (se_sprite){ white, 32, 0, .fade = -1 });
	paint_rect((se_rect){ 0, 0, WIDTH, HEIGHT }, RED);
	paint_rect((se_rect){ 0, 0, 4, 4 }, SE_BLACK);
	paint_rect((se_rect){ 32, 0, 4, 4 }, SE_WHITE);
	assert_frame();
}

static void far_and_broken_positions_draw_nothing(void **state)
{
	static const float places[] = { 65536, -65536, 0x1p32f,	 -0x1p32f,  0x1p36f, -0x1.8p37f,
					1e30f, -1e30f, INFINITY, -INFINITY, NAN };
	se_image *white = make_solid(8, 8, SE_WHITE);
	se_tileset *tiles = se_tileset_create(se, 8, 8);
	se_layer *layer = se_layer_create(tiles, 1, 1, &(se_cell){ se_tileset_add(tiles, white) });

	for (size_t i = 0; i < COUNT_OF(places); i++) {
		for (int angle = 0; angle < 20; angle += 10) {
			se_draw(se, (se_sprite){ white, places[i], 0, .angle = angle });
			se_draw(se, (se_sprite){ white, 0, places[i], .angle = angle });
			se_draw_layer(se, layer, (se_layer_style){ places[i], 0, .angle = angle });
			se_draw_layer(se, layer, (se_layer_style){ 0, places[i], .angle = angle });
		}
		se_draw_box(se, (se_box){ places[i], 0, 8, 8, .colour = RED });
	}
	se_draw(se, (se_sprite){ white, .angle = NAN });
	se_draw(se, (se_sprite){ white, .scale = se_scale(INFINITY, 1) });
	assert_frame();
}

static void a_followed_sprite_never_jitters(void **state)
{
	static const float offsets[] = { 20, 20.5f, 20.25f, 19.7f };
	struct art art = make_art(5, 5, 9);
	float x = 1000;

	for (int frame = 0; frame < 60; frame++) {
		x += 0.1f;
		for (int i = 0; i < 4; i++) {
			se_camera(se, x - offsets[i], 0);
			se_draw(se, (se_sprite){ .image = art.image, .x = x, .y = 8 * i });
			paint_art(art, (int)(offsets[i] + 0.5f), 8 * i, 0);
		}
		assert_frame();
	}
}

static void equal_depths_keep_their_order(void **state)
{
	static const float depths[] = { -1e9f, -2.5f, -0.0f, 0, 0.001f, 3, 300.25f, INFINITY };
	struct art arts[] = { make_art(9, 9, 5), make_art(20, 20, 0), make_art(7, 12, 30) };
	se_sprite sprites[400];

	for (size_t i = 0; i < COUNT_OF(sprites); i++) {
		int art = roll(0, 2);

		sprites[i] = (se_sprite){ arts[art].image, .z = depths[roll(0, 7)], .id = art };
		sprites[i].x = roll(-8, WIDTH);
		sprites[i].y = roll(-8, HEIGHT);
	}
	se_sort(se, SE_SORT_DEPTH);
	se_draw_sprites(se, sprites, COUNT_OF(sprites));

	for (size_t d = 0; d < COUNT_OF(depths); d++)
		for (size_t i = 0; i < COUNT_OF(sprites) && d != 2; i++)
			if (sprites[i].z == depths[d])
				paint_art(arts[sprites[i].id], sprites[i].x, sprites[i].y, 0);
	assert_frame();
}

static void feet_are_the_pivot_or_the_bottom_edge(void **state)
{
	se_image *tall = make_solid(8, 20, RED), *pivoted = make_solid(8, 30, GREEN);

	se_image_set_pivot(pivoted, 0, 10);
	se_sort(se, SE_SORT_FEET);
	se_draw_box(se, (se_box){ 6, 8, 8, 13, .colour = BLUE });
	se_draw(se, (se_sprite){ .image = tall });
	se_draw(se, (se_sprite){ .image = pivoted, .x = 3, .y = 19 });
	se_sort(se, SE_SORT_FEET);
	se_draw_box(se, (se_box){ 0, 10, 20, 1, .colour = SE_WHITE });

	paint_rect((se_rect){ 3, 9, 8, 30 }, GREEN);
	paint_rect((se_rect){ 0, 0, 8, 20 }, RED);
	paint_rect((se_rect){ 6, 8, 8, 13 }, BLUE);
	paint_rect((se_rect){ 0, 10, 20, 1 }, SE_WHITE);
	assert_frame();
}

static void five_thousand_sorted_sprites_from_fifty_sheets_take_one_pass(void **state)
{
	se_image *sheets[50];

	for (size_t i = 0; i < COUNT_OF(sheets); i++)
		sheets[i] = make_art(8, 8, 64).image;
	se_sort(se, SE_SORT_FEET);
	for (int i = 0; i < 5000; i++)
		se_draw(se, (se_sprite){ .image = sheets[i % 50],
					 .x = i % WIDTH,
					 .y = roll(0, HEIGHT - 1) });
	show();
	assert_int_equal(se_statistics(se).sprites, 5000);
	assert_int_equal(se_statistics(se).passes, 1);
}

static void an_image_can_be_larger_than_a_sprite_record(void **state)
{
	struct art wide = make_art(5000, 9, 0), tall = make_art(9, 4500, 40);

	for (unsigned int flip = 0; flip < 4; flip++) {
		int shift = flip ? -2430 : -2030;

		se_draw(se, (se_sprite){ wide.image, flip & SE_FLIP_X ? -2930 : -2030, 3,
					 .flip = flip });
		se_draw(se, (se_sprite){ tall.image, 5, shift, .flip = flip });
		paint_art(wide, flip & SE_FLIP_X ? -2930 : -2030, 3, flip);
		paint_art(tall, 5, shift, flip);
		assert_frame();
	}
}

GROUP(sprites, TEST(sprites_of_any_sheet_format_and_blend_interleave),
      TEST(a_black_tint_and_a_whole_fade_are_not_defaults),
      TEST(far_and_broken_positions_draw_nothing), TEST(a_followed_sprite_never_jitters),
      TEST(equal_depths_keep_their_order), TEST(feet_are_the_pivot_or_the_bottom_edge),
      TEST(five_thousand_sorted_sprites_from_fifty_sheets_take_one_pass),
      TEST(an_image_can_be_larger_than_a_sprite_record));
