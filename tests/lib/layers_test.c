/* SPDX-License-Identifier: MIT */
#include "fixture.h"

#include <math.h>

enum {
	TILES = 5,
	MOST_CELLS = 8
};

/* A random layer, beside what it was made from. */
struct grid {
	int tile_width, tile_height, columns, rows;
	struct art tiles[TILES];
	se_cell cells[MOST_CELLS * MOST_CELLS];
	se_tileset *tileset;
	se_layer *layer;
};

static struct grid make_grid(int tile_width, int tile_height, int columns, int rows)
{
	struct grid grid = { tile_width, tile_height, .columns = columns, .rows = rows };

	grid.tileset = se_tileset_create(se, tile_width, tile_height);
	for (int i = 0; i < TILES; i++) {
		grid.tiles[i] = make_art(tile_width, tile_height, i % 2 ? 0 : 12);
		assert_int_equal(se_tileset_add(grid.tileset, grid.tiles[i].image), i + 1);
	}
	for (int i = 0; i < columns * rows; i++) {
		se_cell flips = (se_cell)roll(0, 3) * SE_CELL_FLIP_X;

		if (tile_width == tile_height && roll(0, 1))
			flips |= SE_CELL_FLIP_DIAGONAL;
		grid.cells[i] = roll(0, 5) ? roll(1, TILES) | flips : 0;
	}
	grid.layer = se_layer_create(grid.tileset, columns, rows, grid.cells);
	return grid;
}

static int wrapped(double position, int size, bool wrap)
{
	return (int)floor(wrap ? position - floor(position / size) * size : position);
}

/* Paints screen pixel (x, y) from position (u, v) of the layer. */
static void paint_from(const struct grid *grid, se_layer_style style, int x, int y, double u,
		       double v)
{
	int width = grid->tile_width, height = grid->tile_height;
	int i = wrapped(u, width * grid->columns, style.wrap_x);
	int j = wrapped(v, height * grid->rows, style.wrap_y);
	se_cell cell;

	if (i < 0 || i >= width * grid->columns || j < 0 || j >= height * grid->rows)
		return;
	cell = grid->cells[j / height * grid->columns + i / width];
	i = cell & SE_CELL_FLIP_X ? width - 1 - i % width : i % width;
	j = cell & SE_CELL_FLIP_Y ? height - 1 - j % height : j % height;
	if (cell)
		paint_tinted(x, y,
			     grid->tiles[(cell & SE_CELL_TILE) - 1]
				     .pixels[cell & SE_CELL_FLIP_DIAGONAL ? i * width + j
									  : j * width + i],
			     style.blend, style.tint ? style.tint : SE_WHITE);
}

static void paint_scrolled(const struct grid *grid, se_layer_style style, int u, int v)
{
	for (int y = 0; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++)
			paint_from(grid, style, x, y, u + x, v + y);
}

static void layers_of_any_tile_size_scroll_wrap_flip_and_blend(void **state)
{
	static const int sizes[][2] = { { 16, 16 }, { 1, 1 },	{ 7, 7 },
					{ 24, 5 },  { 256, 3 }, { 33, 33 } };

	for (size_t i = 0; i < COUNT_OF(sizes); i++) {
		struct grid grid = make_grid(sizes[i][0], sizes[i][1], 7, 5);

		for (int n = 0; n < 20; n++) {
			se_layer_style style = { 3, -2, .wrap_x = n & 1, .wrap_y = n & 2,
						 .blend = n % 5 };
			int x = style.wrap_x ? roll(-9000000, 9000000)
					     : roll(-WIDTH, 7 * sizes[i][0]);
			int y = style.wrap_y ? roll(-9000000, 9000000)
					     : roll(-HEIGHT, 5 * sizes[i][1]);

			style.tint = n % 3 ? 0 : SE_RGB(200, 100, 50);
			se_clear(se, SE_RGB(90, 120, 150));
			se_camera(se, x, y);
			se_draw_layer(se, grid.layer, style);
			paint_rect((se_rect){ 0, 0, WIDTH, HEIGHT }, SE_RGB(90, 120, 150));
			paint_scrolled(&grid, style, x - 3, y + 2);
			assert_frame();
		}
	}
}

static void parallax_scales_the_camera_and_can_be_zero(void **state)
{
	struct grid grid = make_grid(8, 8, 8, 8);
	se_layer_style style = { .parallax = se_scale(1 / 3.0f, 0), .wrap_x = true };

	se_camera(se, 3001, 500);
	se_draw_layer(se, grid.layer, style);
	paint_scrolled(&grid, style, 1000, 0);
	assert_frame();
}

static void sprites_at_whole_positions_stay_locked_to_a_layer(void **state)
{
	struct art art = make_art(8, 8, 30);
	se_tileset *tiles = se_tileset_create(se, 8, 8);
	se_layer *layer =
		se_layer_create(tiles, 1, 1, &(se_cell){ se_tileset_add(tiles, art.image) });

	for (int step = -64; step < 64; step += 3) {
		se_camera(se, step / 64.0f, -step / 64.0f);
		se_draw_layer(se, layer, (se_layer_style){ .x = 20, .y = 20 });
		se_draw(se, (se_sprite){ art.image, 20, 20, .blend = SE_BLEND_SUBTRACT });
		assert_frame();
	}
}

static void edits_reach_every_copy_and_no_earlier_frame(void **state)
{
	struct grid grid = make_grid(8, 8, 8, 6);

	for (int frame = 0; frame < 12; frame++) {
		int at = roll(0, 47);
		se_cell cell = roll(1, TILES) | SE_CELL_FLIP_DIAGONAL | SE_CELL_FLIP_Y;

		se_draw_layer(se, grid.layer, (se_layer_style){ 0 });
		paint_scrolled(&grid, (se_layer_style){ 0 }, 0, 0);
		assert_frame();
		if (frame % 4 == 3)
			continue;
		grid.cells[at] = cell;
		se_layer_set(grid.layer, at % 8, at / 8, cell);
		assert_int_equal(se_layer_get(grid.layer, at % 8, at / 8), cell);
	}
	se_layer_set(grid.layer, 8, 0, 1);
	assert_int_equal(se_layer_get(grid.layer, -1, 0), 0);
}

static void one_write_animates_every_copy_of_a_tile(void **state)
{
	struct grid grid = make_grid(8, 8, 8, 6);
	const struct grid before = grid;

	for (uint32_t shown = TILES; shown >= 1; shown--) {
		se_tileset_show(grid.tileset, 2, shown);
		grid.tiles[1] = before.tiles[shown - 1];
		se_draw_layer(se, grid.layer, (se_layer_style){ 0 });
		paint_scrolled(&grid, (se_layer_style){ 0 }, 0, 0);
		assert_frame();
	}
}

static void tiles_follow_an_updated_image(void **state)
{
	struct grid grid = make_grid(8, 8, 8, 6);

	for (int frame = 0; frame < 4; frame++) {
		grid.tiles[0].pixels = make_art(8, 8, 0).pixels;
		se_image_update(grid.tiles[0].image,
				(se_pixels){ 8, 8, .colours = grid.tiles[0].pixels });
		se_draw_layer(se, grid.layer, (se_layer_style){ 0 });
		paint_scrolled(&grid, (se_layer_style){ 0 }, 0, 0);
		assert_frame();
	}
}

static void a_layer_turns_scales_and_shears_about_its_pivot(void **state)
{
	struct grid grid = make_grid(8, 4, 4, 8);

	for (int wrap = 0; wrap < 4; wrap++) {
		se_layer_style style = { 30,
					 20,
					 .wrap_x = wrap & 1,
					 .wrap_y = wrap & 2,
					 .pivot = { 5, 6 },
					 .scale = se_scale(2, 4),
					 .shear = { 1, 0 },
					 .angle = 90 };

		se_draw_layer(se, grid.layer, style);
		for (int y = 0; y < HEIGHT; y++)
			for (int x = 0; x < WIDTH; x++)
				paint_from(&grid, style, x, y, 5 + ((y - 19.5) + (x - 29.5)) / 2,
					   6 - (x - 29.5) / 4);
		assert_frame();
	}
}

static void line_tables_count_rows_from_the_top_of_the_view(void **state)
{
	struct grid grid = make_grid(8, 8, 4, 4);
	se_point scroll[40];
	se_line lines[40];

	for (int row = 0; row < 40; row++) {
		scroll[row] = (se_point){ row * 7 % 31 - 20, roll(-50, 50) };
		lines[row] =
			(se_line){ { row, roll(-9, 30) }, { row / 16.0f, (row % 5 - 2) / 4.0f } };
	}
	for (int n = 0; n < 6; n++) {
		se_layer_style style = { .wrap_x = n & 1, .wrap_y = n & 1 };

		style.line_scroll = n < 4 ? scroll : NULL;
		style.lines = n >= 2 ? lines : NULL;
		se_view(se, (se_rect){ 6, 4, 50, 40 });
		se_clip(se, (se_rect){ 2, 9, 40, 25 });
		se_camera(se, 3, 5);
		/* This takes a place in the same table as the lines. */
		se_draw(se, (se_sprite){ grid.tiles[0].image, 20, 20, .angle = 30, .fade = 1 });
		se_draw_layer(se, grid.layer, style);
		for (int row = 9; row < 34; row++) {
			se_line line =
				style.lines ? lines[row] : (se_line){ { 3, 5 + row }, { 1, 0 } };
			se_point shift = style.line_scroll ? scroll[row] : (se_point){ 0, 0 };

			for (int x = 2; x < 42; x++)
				paint_from(&grid, style, 6 + x, 4 + row,
					   line.start.x + shift.x + (x + 0.5) * line.step.x,
					   line.start.y + shift.y + (x + 0.5) * line.step.y);
		}
		assert_frame();
	}
}

static void misused_layers_are_errors(void **state)
{
	struct grid grid = make_grid(6, 4, 3, 3);

	se_layer_set(grid.layer, 1, 2, TILES + 1);
	assert_error("cell 1,2: tile 6 is not in a tileset of 5");
	se_layer_set(grid.layer, 0, 0, 1 | SE_CELL_FLIP_DIAGONAL);
	assert_error("6x4 cannot be flipped diagonally");
	se_layer_set(grid.layer, 0, 0, 1 | SE_CELL_COLOUR_BASE(4));
	assert_error("needs se_tileset_set_palette");
	se_draw_layer(se, grid.layer, (se_layer_style){ .angle = 5 });
	assert_error("powers of two");
	assert_int_equal(se_tileset_add(grid.tileset, make_solid(4, 4, RED)), 0);
	assert_error("4x4 pixels cannot be a tile of 6x4");
	assert_null(se_tileset_create(se, 257, 8));
	assert_error("257x8 is not within");
	assert_null(se_layer_create(grid.tileset, 65535, 65535, NULL));
	assert_error("outside the limits");
	assert_frame();
}

GROUP(layers, TEST(layers_of_any_tile_size_scroll_wrap_flip_and_blend),
      TEST(parallax_scales_the_camera_and_can_be_zero),
      TEST(sprites_at_whole_positions_stay_locked_to_a_layer),
      TEST(edits_reach_every_copy_and_no_earlier_frame),
      TEST(one_write_animates_every_copy_of_a_tile), TEST(tiles_follow_an_updated_image),
      TEST(a_layer_turns_scales_and_shears_about_its_pivot),
      TEST(line_tables_count_rows_from_the_top_of_the_view), TEST(misused_layers_are_errors));
