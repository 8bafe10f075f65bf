/* SPDX-License-Identifier: MIT */
#include "fixture.h"

#include "heap.h"

struct level {
	se_image *image, *canvas;
	se_palette *palette;
	se_layer *layer;
	se_sheet *sheet;
};

static struct level load_level(se_colour colour, int size)
{
	struct level level = { .image = make_solid(size, size, colour),
			       .canvas = se_canvas_create(se, 4, 4) };
	se_image *tile = se_image_crop(level.image, (se_rect){ 0, 0, 4, 4 });
	se_tileset *tiles = se_tileset_create(se, 4, 4);

	level.palette = se_palette_create(se, (se_colour[1024]){ colour }, 1 + size * 7 % 1024);
	level.layer = se_layer_create(
		tiles, 1, 1, &(se_cell){ se_tileset_add(tiles, tile) | SE_CELL_FLIP_DIAGONAL });
	level.sheet = se_sheet_create(se);
	se_sheet_add(level.sheet, tile, 100);
	se_tileset_free(tiles);
	se_image_free(tile);
	return level;
}

/* Four squares of 4x4 in a row. */
static void draw_level(struct level level, int y)
{
	se_target(se, level.canvas);
	se_draw(se, (se_sprite){ .image = level.image });
	se_target(se, NULL);
	se_draw(se, (se_sprite){ .image = level.canvas, .y = y });
	se_draw_layer(se, level.layer, (se_layer_style){ .x = 4, .y = y });
	se_draw(se, (se_sprite){ .image = se_sheet_image(level.sheet, 0), .x = 8, .y = y });
	se_draw(se, (se_sprite){ se_sheet_image(level.sheet, 0), 12, y, .palette = level.palette });
}

static void free_level(struct level level)
{
	se_image_free(level.image);
	se_image_free(level.canvas);
	se_palette_free(level.palette);
	se_layer_free(level.layer);
	se_sheet_free(level.sheet);
}

static void assets_can_be_freed_while_a_frame_uses_them(void **state)
{
	for (int frame = 0; frame < 4; frame++) {
		for (int row = 0; row < 8; row++) {
			se_colour colour = SE_RGB(frame, row, 99);
			struct level level = load_level(colour, 8);

			draw_level(level, 4 * row);
			free_level(level);
			paint_rect((se_rect){ 0, 4 * row, 16, 4 }, colour);
		}
		assert_frame();
	}
}

static void pixels_survive_the_store_growing_and_shrinking(void **state)
{
	struct art art = make_art(20, 20, 0);
	uint64_t before;

	se_draw(se, (se_sprite){ .image = art.image });
	show();
	se_draw(se, (se_sprite){ .image = art.image });
	show();
	before = se_statistics(se).vram_used;

	for (int frame = 0; frame < 6; frame++) {
		se_draw(se, (se_sprite){ .image = art.image });
		paint_art(art, 0, 0, 0);
		if (frame < 2) {
			se_image *large = make_solid(3000, 2000 + frame, GREEN);

			se_draw(se, (se_sprite){ .image = large, .x = 30, .y = -1990 });
			se_image_free(large);
			paint_rect((se_rect){ 30, 0, WIDTH, 10 + frame }, GREEN);
		}
		assert_frame();
	}
	assert_int_equal(se_statistics(se).vram_used, before);
}

static void change_levels(int count)
{
	for (int i = 0; i < count; i++) {
		struct level level = load_level(SE_BLACK | roll(0, 0xffffff), roll(4, 200));

		draw_level(level, 0);
		assert_true(se_frame(se));
		free_level(level);
	}
	assert_true(se_finish(se));
}

static void a_thousand_level_changes_leave_memory_and_vram_as_they_were(void **state)
{
	se_stats before;
	long blocks;

	reopen((se_config){ .width = 16, .height = 4 });
	change_levels(100);
	before = se_statistics(se);
	blocks = heap_blocks();
	change_levels(1000);
	assert_int_equal(se_statistics(se).vram_used, before.vram_used);
	assert_int_equal(se_statistics(se).image_bytes, before.image_bytes);
	assert_int_equal(heap_blocks(), blocks);
}

static void a_warm_frame_allocates_nothing(void **state)
{
	struct level level = load_level(RED, 8);
	struct art art = make_art(8, 8, 0);
	se_point scroll[HEIGHT] = { 0 };
	uint64_t vram = 0;
	long allocations = 0;

	assert_true(heap_allocations());
	se_show_statistics(se, true);
	se_count_passes(se, true);
	for (int frame = 0; frame < 40; frame++) {
		if (frame == 8) {
			allocations = heap_allocations();
			vram = se_statistics(se).vram_used;
		}
		se_image_update(art.image, (se_pixels){ 8, 8, .colours = art.pixels });
		se_palette_set(level.palette, 0, SE_RGB(frame, 0, 0));
		se_layer_set(level.layer, 0, 0, frame % 2);
		draw_level(level, 0);
		se_draw_layer(se, level.layer, (se_layer_style){ .line_scroll = scroll });
		se_sort(se, SE_SORT_FEET);
		for (int i = 0; i < 20; i++)
			se_draw(se, (se_sprite){ art.image, 20, 10 + i, .angle = i * frame });
		se_draw_text(se, (se_text){ 0 }, "frame %d", frame);
		assert_true(se_frame(se));
	}
	assert_int_equal(heap_allocations(), allocations);
	assert_int_equal(se_statistics(se).vram_used, vram);
}

GROUP(lifetime, TEST(assets_can_be_freed_while_a_frame_uses_them),
      TEST(pixels_survive_the_store_growing_and_shrinking),
      TEST(a_thousand_level_changes_leave_memory_and_vram_as_they_were),
      TEST(a_warm_frame_allocates_nothing));
