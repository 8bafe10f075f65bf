/* SPDX-License-Identifier: MIT */
#include "fixture.h"

#include <unistd.h>

static void a_file_loads_once_until_it_changes(void **state)
{
	struct art art = make_art(32, 32, 0), newer = make_art(32, 31, 0);
	se_image *first, *second;
	uint64_t bytes;

	assert_true(se_png_save(se, "a é.png", art.pixels, 32, 32));
	assert_int_equal(symlink("a é.png", "link.png"), 0);
	first = se_image_load(se, "a é.png");
	bytes = se_statistics(se).image_bytes;
	second = se_image_load(se, "./link.png");
	assert_int_equal(se_statistics(se).image_bytes, bytes);

	se_image_set_pivot(first, 9, 9);
	se_image_free(first);
	assert_true(se_png_save(se, "a é.png", newer.pixels, 32, 31));
	se_draw(se, (se_sprite){ .image = second });
	se_draw(se, (se_sprite){ .image = se_image_load(se, "a é.png"), .x = 32 });
	paint_art(art, 0, 0, 0);
	paint_art(newer, 32, 0, 0);
	assert_frame();
}

static void few_colours_take_a_byte_a_pixel_and_many_are_not_quantised(void **state)
{
	uint64_t before = se_statistics(se).image_bytes;
	struct art few = make_art(32, 32, 256), many = make_art(32, 32, 0);
	se_colour read[32 * 32];

	assert_int_equal(se_statistics(se).image_bytes - before, 32 * 32 * (1 + 4));
	assert_true(se_image_read(few.image, read));
	assert_memory_equal(read, few.pixels, sizeof(read));
	assert_true(se_image_read(many.image, read));
	assert_memory_equal(read, many.pixels, sizeof(read));
}

static void images_with_the_same_colours_share_table_entries(void **state)
{
	struct art art = make_art(32, 32, 200);
	uint64_t before = se_statistics(se).image_bytes;

	for (int i = 0; i < 50; i++)
		se_image_create(se, (se_pixels){ 32, 16, .colours = art.pixels + 10 * i });
	assert_int_equal(se_statistics(se).image_bytes - before, 50 * 32 * 16);
}

static void an_update_leaves_earlier_sprites_alone(void **state)
{
	se_image *image = make_solid(8, 8, RED);
	se_image *crop = se_image_crop(image, (se_rect){ 2, 3, 1, 1 });
	se_colour previous = RED;

	for (int frame = 0; frame < 8; frame++) {
		se_colour next = SE_RGB(0, 30 * frame, 9), colours[64];
		uint8_t indices[64] = { 0 };

		for (int i = 0; i < 64; i++)
			colours[i] = next;
		se_draw(se, (se_sprite){ .image = image });
		se_image_update(image, frame % 2 ? (se_pixels){ 8, 8, .colours = colours }
						 : (se_pixels){ 8, 8, NULL, indices, &next, 1 });
		se_draw(se, (se_sprite){ .image = image, .x = 10 });
		se_draw(se, (se_sprite){ .image = crop, .x = 20 });
		paint_rect((se_rect){ 0, 0, 8, 8 }, previous);
		paint_rect((se_rect){ 10, 0, 8, 8 }, next);
		paint(20, 0, next);
		assert_frame();
		previous = next;
	}
}

static void a_grid_skips_its_margin_and_spacing(void **state)
{
	struct art art = make_art(2 + 3 * 5 + 2 + 2, 2 + 2 * 4 + 1, 0);
	se_sheet *sheet;

	assert_true(se_png_save(se, "grid.png", art.pixels, art.width, art.height));
	sheet = se_sheet_load_grid(se, "grid.png", (se_grid){ 5, 4, .margin = 2, .spacing = 1 });
	assert_int_equal(se_sheet_size(sheet), 6);
	se_draw(se, (se_sprite){ .image = se_sheet_image(sheet, 4) });
	for (int i = 0; i < 5 * 4; i++)
		paint(i % 5, i / 5, art.pixels[(7 + i / 5) * art.width + 8 + i % 5]);
	assert_frame();

	assert_null(se_sheet_load_grid(se, "grid.png", (se_grid){ .width = 50, .height = 4 }));
	assert_error("grid.png: its 21x11 pixels hold no cell of 50x4");
	assert_null(se_layer_load(se, "grid.png", 7, 4));
	assert_error("grid.png: its 21x11 pixels are not whole tiles");
	se_draw_layer(se, se_layer_load(se, "grid.png", 7, 1), (se_layer_style){ 0 });
	paint_art(art, 0, 0, 0);
	assert_frame();
}

static void bad_pixels_are_errors(void **state)
{
	const uint8_t indices[] = { 0, 2 };
	const se_colour colours[] = { RED, GREEN };
	se_image *image = make_solid(2, 2, RED);

	assert_null(se_image_create(se, (se_pixels){ .width = 2, .height = 1 }));
	assert_error("either colours or indices");
	assert_null(se_image_create(se, (se_pixels){ 2, 1, NULL, indices, colours, 2 }));
	assert_error("index 2 is not in a palette of 2");
	assert_null(se_image_create(se, (se_pixels){ -2, 1, .colours = colours }));
	assert_error("-2x1 is outside the limits");
	se_image_update(image, (se_pixels){ 2, 1, .colours = colours });
	assert_error("2x1 pixels for an image of 2x2");
	assert_null(se_image_crop(image, (se_rect){ 1, 0, 2, 1 }));
	assert_error("2x1 at 1,0 is not within 2x2");
}

static void engines_do_not_take_each_other_s_assets(void **state)
{
	se_engine *other = se_open((se_config){ .backend = SE_BACKEND_HEADLESS });
	se_image *image =
		se_image_create(other, (se_pixels){ 1, 1, .colours = &(se_colour){ RED } });

	se_draw(se, (se_sprite){ .image = image });
	assert_error("belongs to another engine");
	assert_int_equal(se_close(other), 0);
	assert_frame();
}

GROUP(images, TEST(engines_do_not_take_each_other_s_assets),
      TEST(a_file_loads_once_until_it_changes),
      TEST(few_colours_take_a_byte_a_pixel_and_many_are_not_quantised),
      TEST(images_with_the_same_colours_share_table_entries),
      TEST(an_update_leaves_earlier_sprites_alone), TEST(a_grid_skips_its_margin_and_spacing),
      TEST(bad_pixels_are_errors));
