/* SPDX-License-Identifier: MIT */
/* What the library spares the card must save clocks and change no picture. */
#include "draw/cost.h"
#include "fixture.h"

enum {
	SIDE = 24,
	TILE = 8,
	CELLS = 16
};

/* Shows the frame, and keeps it as the picture that the next must equal. */
static void expect_this_frame(void)
{
	memcpy(expected, show(), sizeof(expected));
}

static se_stats last_frame(void)
{
	assert_true(se_finish(se));
	return se_statistics(se);
}

/* Noise within a random ellipse, which may leave nothing. */
static se_pixels make_blob(se_colour *pixels)
{
	int width = roll(1, SIDE), height = roll(1, SIDE);
	int x0 = roll(0, width), y0 = roll(0, height), a = roll(1, 12), b = roll(1, 12);

	for (int i = 0; i < width * height; i++) {
		int x = (i % width - x0) * b, y = (i / width - y0) * a;

		pixels[i] =
			x * x + y * y < a * a * b * b ? SE_RGBA(i % 256, 90, 200, roll(1, 255)) : 0;
	}
	return (se_pixels){ width, height, .colours = pixels };
}

static void draw_poses(const se_image *image, const se_sprite *poses, int count)
{
	se_clear(se, SE_RGB(40, 80, 120));
	for (int i = 0; i < count; i++) {
		se_sprite sprite = poses[i];

		sprite.image = image;
		se_draw(se, sprite);
	}
}

static se_sprite roll_pose(int n)
{
	se_sprite pose = { .x = roll(-4, WIDTH + 4), .flip = n % 4, .pivot = n / 4 % 4 };

	pose.y = roll(-4, HEIGHT + 4);
	pose.blend = roll(SE_BLEND_OVER, SE_BLEND_COPY);
	if (n % 3)
		pose.angle = n % 3 == 1 ? 90 * roll(-3, 3) : roll(0, 3600) / 10.0f;
	if (n % 5 == 0)
		pose.scale = se_scale(n % 2 ? -1 : roll(5, 30) / 10.0f, 1);
	if (n % 5 == 1) {
		int zoom = roll(2, 9);

		pose.scale = se_scale(roll(0, 3) ? zoom : -zoom, roll(0, 3) ? zoom : -zoom);
	}
	return pose;
}

/* An updated image is neither trimmed nor copied. */
static void margins_and_copies_change_no_picture(void **state)
{
	for (int round = 0; round < 120; round++) {
		se_colour pixels[SIDE * SIDE];
		se_pixels blob = make_blob(pixels);
		se_image *image = se_image_create(se, blob);
		se_sprite poses[7];

		for (int i = 0; i < 7; i++)
			poses[i] = roll_pose(7 * round + i);
		draw_poses(image, poses, 7);
		expect_this_frame();
		se_image_update(image, blob);
		draw_poses(image, poses, 7);
		assert_frame();
		se_image_free(image);
	}
}

static void a_palette_can_colour_a_margin(void **state)
{
	static const uint8_t indices[9] = { [4] = 1 };
	se_image *image = se_image_create(
		se, (se_pixels){ 3, 3, NULL, indices, (se_colour[]){ 0, SE_WHITE }, 2 });
	se_palette *palette = se_palette_create(se, (se_colour[]){ RED, BLUE }, 2);

	se_draw(se, (se_sprite){ image, 10, 10, .palette = palette });
	se_draw(se, (se_sprite){ image, 23, 10, .palette = palette, .angle = 90 });
	for (int x = 10; x <= 20; x += 10) {
		paint_rect((se_rect){ x, 10, 3, 3 }, RED);
		paint(x + 1, 11, BLUE);
	}
	assert_frame();
}

static void mirrors_and_right_angles_are_flips(void **state)
{
	struct art art = make_art(9, 7, 30);

	for (int n = 0; n < 16; n++) {
		int flip = n % 4, mirror_x = n & 4 ? -1 : 1, mirror_y = n & 8 ? -1 : 1;

		se_draw(se, (se_sprite){ art.image, 20, 20, .flip = flip,
					 .scale = se_scale(mirror_x, mirror_y) });
		for (int i = 0; i < 9 * 7; i++) {
			int x = flip & SE_FLIP_X ? 8 - i % 9 : i % 9;
			int y = flip & SE_FLIP_Y ? 6 - i / 9 : i / 9;

			paint(mirror_x > 0 ? 20 + x : 19 - x, mirror_y > 0 ? 20 + y : 19 - y,
			      art.pixels[i]);
		}
		assert_frame();
	}
}

/* The clocks that each of 100 such sprites adds to a frame. */
static uint64_t clocks_for(se_sprite sprite)
{
	uint64_t empty;

	se_count_passes(se, true);
	show();
	show();
	empty = last_frame().card.clocks;
	sprite.x = sprite.y = 24;
	sprite.pivot = SE_PIVOT_CENTRE;
	for (int i = 0; i < 100; i++)
		se_draw(se, sprite);
	show();
	return (last_frame().card.clocks - empty) / 100;
}

static void the_card_is_spared_margins_and_corners(void **state)
{
	se_colour pixels[40][40] = { 0 };
	se_image *dash, *stick = make_solid(4, 44, RED);

	for (int y = 10; y < 20; y++)
		pixels[y][15] = pixels[y][25] = RED;
	dash = se_image_create(se, (se_pixels){ 40, 40, .colours = (se_colour *)pixels });

	assert_in_range(clocks_for((se_sprite){ .image = dash }), 1, 20);
	assert_in_range(clocks_for((se_sprite){ .image = stick, .angle = 90 }), 1, 25);
	assert_in_range(clocks_for((se_sprite){ .image = dash, .angle = 45 }), 1, 300);
	assert_in_range(clocks_for((se_sprite){ .image = stick, .angle = 45 }), 1, 700);
}

static void a_whole_scale_is_as_fast_as_a_larger_image(void **state)
{
	uint64_t plain = clocks_for((se_sprite){ .image = make_solid(24, 24, RED) });
	se_image *small = make_solid(8, 8, RED);

	assert_in_range(clocks_for((se_sprite){ small, .scale = se_scale(2, 2) }), 1, plain);
	assert_in_range(clocks_for((se_sprite){ small, .scale = se_scale(3, -3) }), 1, plain + 1);
	assert_in_range(clocks_for((se_sprite){ small, .scale = se_scale(3, 3), .angle = 90 }), 1,
			plain + 1);
}

static void a_zoomed_copy_takes_a_palette(void **state)
{
	static const se_colour own[4] = { 0, RED, RED, GREEN };
	static const se_colour other[5] = { 0, SE_WHITE, BLUE, GREEN, RED };
	uint8_t indices[8 * 8];
	se_sprite sprite = { .scale = se_scale(3, 3), .colour_base = 1 };
	uint64_t plain;

	for (size_t i = 0; i < COUNT_OF(indices); i++) {
		indices[i] = roll(0, 3);
		paint_rect((se_rect){ i % 8 * 3, i / 8 * 3, 3, 3 }, other[1 + indices[i]]);
	}
	sprite.image = se_image_create(se, (se_pixels){ 8, 8, NULL, indices, own, COUNT_OF(own) });
	sprite.palette = se_palette_create(se, other, COUNT_OF(other));
	se_draw(se, sprite);
	assert_frame();
	plain = clocks_for((se_sprite){ .image = make_solid(24, 24, RED) });
	assert_in_range(clocks_for(sprite), 1, plain + 10);
}

static void zoomed_copies_are_bounded_and_go_with_their_images(void **state)
{
	static se_image *images[120];
	size_t before = last_frame().vram_used;

	for (size_t i = 0; i < COUNT_OF(images); i++) {
		images[i] = make_art(32, 32, 0).image;
		se_draw(se,
			(se_sprite){ images[i], WIDTH - 1, HEIGHT - 1, .scale = se_scale(8, 8) });
	}
	show();
	assert_in_range(last_frame().vram_used - before, 16 << 20, 24 << 20);
	for (size_t i = 0; i < COUNT_OF(images); i++)
		se_image_free(images[i]);
	a_whole_scale_is_as_fast_as_a_larger_image(state);
}

static void thin_ink_in_a_wide_image_is_within_the_watchdogs_estimate(void **state)
{
	static se_colour pixels[HEIGHT][2048];
	struct drm_spriteengine_source source = { .pitch = 2048 };
	se_image *image;

	for (int y = 0; y < HEIGHT; y++)
		pixels[y][1023] = pixels[y][1024] = RED;
	image = se_image_create(se, (se_pixels){ 2048, HEIGHT, .colours = (se_colour *)pixels });
	assert_in_range(clocks_for((se_sprite){ .image = image }), HEIGHT,
			se_plain_sprite_cost(2, HEIGHT, source));
}

static void assert_passes_over_red(se_layer *layer, se_layer_style style, uint32_t passes)
{
	/* A sprite between them keeps the fill. */
	se_clear(se, RED);
	se_draw_box(se, (se_box){ .width = 1, .height = 1, .colour = RED });
	se_draw_layer(se, layer, style);
	expect_this_frame();

	se_clear(se, RED);
	se_draw_layer(se, layer, style);
	assert_frame();
	assert_int_equal(last_frame().passes, passes);
}

static void only_what_an_opaque_layer_covers_is_dropped(void **state)
{
	se_tileset *tiles = se_tileset_create(se, TILE, TILE);
	uint32_t solid = se_tileset_add(tiles, make_solid(TILE, TILE, BLUE));
	uint32_t glass = se_tileset_add(tiles, make_solid(TILE, TILE, SE_RGBA(0, 255, 0, 254)));
	se_layer *layer = se_layer_create(tiles, CELLS, CELLS, NULL);
	se_layer_style wrapping = { .x = 1, .y = 1, .wrap_x = true, .wrap_y = true };

	for (int i = 0; i < CELLS * CELLS; i++)
		se_layer_set(layer, i % CELLS, i / CELLS, solid);
	assert_passes_over_red(layer, (se_layer_style){ 0 }, 1);
	assert_passes_over_red(layer, wrapping, 1);
	assert_passes_over_red(layer, (se_layer_style){ .x = 1 }, 2);
	assert_passes_over_red(layer, (se_layer_style){ .fade = 0.1f }, 2);
	assert_passes_over_red(layer, (se_layer_style){ .blend = SE_BLEND_ADD }, 2);
	assert_passes_over_red(layer, (se_layer_style){ .angle = 10 }, 2);

	/* One pixel of each of these cells can come into view. */
	se_layer_set(layer, CELLS - 1, CELLS - 1, 0);
	se_layer_set(layer, WIDTH / TILE, HEIGHT / TILE, glass);
	assert_passes_over_red(layer, (se_layer_style){ 0 }, 1);
	assert_passes_over_red(layer, wrapping, 2);
	assert_passes_over_red(layer, (se_layer_style){ .x = -1, .y = -1 }, 2);

	se_tileset_show(tiles, solid, glass);
	assert_passes_over_red(layer, (se_layer_style){ 0 }, 2);
}

static void changing_tables_loads_only_the_colours_in_use(void **state)
{
	static const uint8_t indices[4] = { 0, 1, 2, 3 };
	static const se_colour own[4] = { RED, GREEN, BLUE, SE_WHITE };
	se_image *image = se_image_create(se, (se_pixels){ 4, 1, NULL, indices, own, 4 });
	struct art deep = make_art(20, 20, 0);
	se_palette *palettes[12];

	se_count_passes(se, true);
	for (int n = 0; n < 12; n++) {
		palettes[n] = se_palette_create(se, NULL, 250);
		for (int i = 0; i < 250; i++)
			se_palette_set(palettes[n], i, SE_RGB(i, 20 * n, 7));
	}
	for (int y = 0; y < HEIGHT; y++) {
		int n = roll(0, 11), base = roll(0, 246);

		/* Runs this short are not grouped, so each pass has few colours. */
		if (y % 4 == 0)
			se_view_reset(se);
		se_draw(se,
			(se_sprite){ image, 0, y, .palette = palettes[n], .colour_base = base });
		for (int x = 0; x < 4; x++)
			paint(x, y, SE_RGB(base + x, 20 * n, 7));
		if (y % 8)
			continue;
		se_draw(se, (se_sprite){ .image = deep.image, .x = 20 + y, .y = y });
		paint_art(deep, 20 + y, y, 0);
		se_draw(se, (se_sprite){ .image = image, .x = 8, .y = y });
		for (int x = 0; x < 4; x++)
			paint(8 + x, y, own[x]);
	}
	assert_frame();
	assert_in_range(last_frame().card.clocks / last_frame().passes, 1, 600);
}

enum {
	CROWD = 400,
	CROWD_WIDTH = 330,
	CROWD_HEIGHT = 100
};

/* Sprites that take turns among several colour tables and a canvas, in order of depth. */
static void make_crowd(se_sprite *crowd)
{
	se_image *images[4] = { se_canvas_create(se, 9, 9) };
	se_palette *palettes[12];
	se_colour colours[250];

	se_target(se, images[0]);
	se_clear(se, SE_RGBA(0, 255, 0, 200));
	se_target(se, NULL);
	for (size_t n = 1; n < COUNT_OF(images); n++)
		images[n] = make_art(roll(1, 12), roll(1, 12), 30).image;
	for (size_t n = 0; n < COUNT_OF(palettes); n++) {
		for (size_t i = 0; i < COUNT_OF(colours); i++)
			colours[i] = SE_RGBA(i, 20 * n, 7, 220);
		palettes[n] = se_palette_create(se, colours, COUNT_OF(colours));
	}
	for (int i = 0; i < CROWD; i++) {
		crowd[i] = (se_sprite){ images[roll(0, 3)], .z = i, .angle = i % 9 ? 0 : i };
		crowd[i].x = roll(-8, CROWD_WIDTH);
		crowd[i].y = roll(-8, CROWD_HEIGHT);
		if (crowd[i].image != images[0])
			crowd[i].palette = palettes[roll(0, 11)];
	}
}

static void grouping_by_table_saves_passes_and_changes_no_picture(void **state)
{
	static se_colour one_by_one[CROWD_HEIGHT][CROWD_WIDTH], together[CROWD_HEIGHT][CROWD_WIDTH];
	se_sprite crowd[CROWD];

	for (int round = 0; round < 6; round++) {
		se_rect view = { 7 * round, 3 * round, CROWD_WIDTH - 31 * round, 80 };
		bool sorted = round % 2;

		reopen((se_config){ .width = CROWD_WIDTH, .height = CROWD_HEIGHT });
		make_crowd(crowd);
		for (int i = 0; i < CROWD; i++) {
			se_view(se, view); /* which ends a run */
			se_draw(se, crowd[i]);
		}
		assert_true(se_frame(se) && se_read_screen(se, (se_colour *)one_by_one));

		se_view(se, view);
		se_sort(se, sorted ? SE_SORT_DEPTH : SE_SORT_NONE);
		for (int i = 0; i < CROWD; i++)
			se_draw(se, crowd[sorted ? CROWD - 1 - i : i]);
		assert_true(se_frame(se) && se_read_screen(se, (se_colour *)together));
		assert_true(!memcmp(one_by_one, together, sizeof(together)));
		assert_in_range(last_frame().passes, 5, CROWD / 8);
	}
}

GROUP(savings, TEST(margins_and_copies_change_no_picture), TEST(a_palette_can_colour_a_margin),
      TEST(mirrors_and_right_angles_are_flips), TEST(the_card_is_spared_margins_and_corners),
      TEST(a_whole_scale_is_as_fast_as_a_larger_image), TEST(a_zoomed_copy_takes_a_palette),
      TEST(zoomed_copies_are_bounded_and_go_with_their_images),
      TEST(thin_ink_in_a_wide_image_is_within_the_watchdogs_estimate),
      TEST(only_what_an_opaque_layer_covers_is_dropped),
      TEST(changing_tables_loads_only_the_colours_in_use),
      TEST(grouping_by_table_saves_passes_and_changes_no_picture));
