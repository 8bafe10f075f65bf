/* SPDX-License-Identifier: MIT */
#include "fixture.h"

/* A row of the indices 0 to 3. */
static se_image *make_ramp(void)
{
	static const se_colour colours[] = { RED, GREEN, BLUE, SE_WHITE };
	static const uint8_t indices[] = { 0, 1, 2, 3 };

	return se_image_create(se, (se_pixels){ 4, 1, NULL, indices, colours, 4 });
}

static se_palette *make_palette(int size)
{
	se_palette *palette = se_palette_create(se, NULL, size);

	for (int i = 0; i < size; i++)
		se_palette_set(palette, i, SE_BLACK | roll(0, 0xffffff));
	return palette;
}

static void paint_ramp(int x, int y, const se_palette *palette, int base)
{
	for (int i = 0; i < 4; i++)
		paint(x + i, y, se_palette_get(palette, base + i));
}

static void more_palettes_than_one_table_holds_interleave(void **state)
{
	se_image *ramp = make_ramp();
	se_palette *palettes[] = { se_palette_from_image(ramp), make_palette(1024),
				   make_palette(700), make_palette(700), make_palette(16) };

	for (int n = 0; n < 300; n++) {
		se_palette *palette = palettes[n % 5];
		int x = roll(0, 20), y = roll(0, 9), base = roll(0, se_palette_size(palette) - 4);

		se_draw(se, (se_sprite){ ramp, x, y, .palette = n % 5 ? palette : NULL,
					 .colour_base = base });
		paint_ramp(x, y, palette, base);
	}
	assert_frame();
}

static void an_image_stored_as_argb_can_still_be_recoloured(void **state)
{
	struct art art;
	se_palette *palette;
	uint64_t before;

	for (int i = 0; i < 6; i++)
		make_art(40, 40, 256);
	before = se_statistics(se).image_bytes;
	art = make_art(32, 32, 256);
	assert_int_equal(se_statistics(se).image_bytes - before, 32 * 32 * 4);

	palette = se_palette_from_image(art.image);
	assert_int_equal(se_palette_get(palette, 0), art.pixels[0]);
	se_palette_set(palette, 0, RED);
	se_draw(se, (se_sprite){ .image = art.image, .palette = palette });
	for (int i = 0; i < 32 * 32; i++)
		paint(i % 32, i / 32, art.pixels[i] == art.pixels[0] ? RED : art.pixels[i]);
	assert_frame();
}

static void cycling_moves_a_range_either_way(void **state)
{
	se_image *ramp = make_ramp();
	se_palette *palette = se_palette_from_image(ramp);

	se_palette_cycle(palette, 1, 3, 1);
	assert_int_equal(se_palette_get(palette, 0), RED);
	assert_int_equal(se_palette_get(palette, 1), SE_WHITE);
	assert_int_equal(se_palette_get(palette, 2), GREEN);
	se_palette_cycle(palette, 1, 3, -7);
	assert_int_equal(se_palette_get(palette, 1), GREEN);

	for (int frame = 0; frame < 5; frame++) {
		se_palette_cycle(palette, 0, 4, 1);
		se_draw(se, (se_sprite){ .image = ramp, .palette = palette });
		paint_ramp(0, 0, palette, 0);
		assert_frame();
	}
}

static void cells_choose_their_part_of_a_tileset_s_palette(void **state)
{
	se_tileset *tiles = se_tileset_create(se, 4, 1);
	se_palette *palette = make_palette(1024);
	se_layer *layer = se_layer_create(tiles, 3, 1, NULL);

	se_tileset_add(tiles, make_ramp());
	se_layer_set(layer, 0, 0, 1);
	se_tileset_set_palette(tiles, palette);
	se_layer_set(layer, 1, 0, 1 | SE_CELL_COLOUR_BASE(16));
	se_layer_set(layer, 2, 0, 1 | SE_CELL_COLOUR_BASE(1020));
	se_draw_layer(se, layer, (se_layer_style){ 0 });
	paint_ramp(0, 0, palette, 0);
	paint_ramp(4, 0, palette, 16);
	paint_ramp(8, 0, palette, 1020);
	assert_frame();

	se_layer_set(layer, 2, 0, 1 | SE_CELL_COLOUR_BASE(1021));
	assert_error("colour 3 from base 1021 is not in a palette of 1024");
	se_tileset_set_palette(tiles, make_palette(20));
	assert_error("colour 3 from base 1020 is not in a palette of 20");
	se_draw_layer(se, layer, (se_layer_style){ .x = -8 });
	paint_ramp(0, 0, palette, 1020);
	assert_frame();
}

static void colours_outside_a_palette_are_errors(void **state)
{
	se_palette *palette = make_palette(5);

	se_draw(se, (se_sprite){ .image = make_ramp(), .palette = palette, .colour_base = 2 });
	assert_error("colour 3 from base 2 is not in a palette of 5");
	se_draw(se, (se_sprite){ .image = make_art(30, 30, 0).image, .palette = palette });
	assert_error("only an image of up to 256 colours");
	se_palette_set(palette, 5, RED);
	assert_error("not in a palette of 5");
	assert_null(se_palette_create(se, NULL, 1025));
	assert_error("1025 colours");
	assert_frame();
}

GROUP(palettes, TEST(more_palettes_than_one_table_holds_interleave),
      TEST(an_image_stored_as_argb_can_still_be_recoloured), TEST(cycling_moves_a_range_either_way),
      TEST(cells_choose_their_part_of_a_tileset_s_palette),
      TEST(colours_outside_a_palette_are_errors));
