/* SPDX-License-Identifier: MIT */
/*
 * The CPU that each kind of call costs the game's thread, in nanoseconds for one item. The figure
 * is the median of several frames, and includes the items' share of se_frame().
 */
#include "game.h"
#include "timing.h"

#include <err.h>
#include <stdio.h>
#include <unistd.h>

enum {
	WIDTH = 320,
	HEIGHT = 200,
	MANY = 10000,
	FRAMES = 9,
	SIDE = 512
};

static struct game game;
static se_engine *se;
static se_image *dot, *updated;
static se_palette *palette;
static se_layer *small_layer, *large_layer;
static se_colour colours[SIDE * SIDE];
static char png_path[] = "/tmp/spriteengine-bench-XXXXXX";

static se_sprite scattered(int i)
{
	return (se_sprite){ .image = dot, .x = i * 7919u % WIDTH, .y = i * 104729u % HEIGHT };
}

static void plain_sprite(int i)
{
	se_draw(se, scattered(i));
}

static void culled_sprite(int i)
{
	se_draw(se, (se_sprite){ .image = dot, .x = WIDTH + i });
}

static void sorted_sprite(int i)
{
	if (!i)
		se_sort(se, SE_SORT_FEET);
	se_draw(se, scattered(i));
}

static void faded_sprite(int i)
{
	se_sprite sprite = scattered(i);

	sprite.fade = 0.5f;
	sprite.tint = SE_RGB(255, 0, 128);
	se_draw(se, sprite);
}

static void recoloured_sprite(int i)
{
	se_sprite sprite = scattered(i);

	sprite.palette = palette;
	se_draw(se, sprite);
}

static void turned_sprite(int i)
{
	se_sprite sprite = scattered(i);

	sprite.angle = i * 0.37f;
	se_draw(se, sprite);
}

static void culled_turned_sprite(int i)
{
	se_draw(se, (se_sprite){ .image = dot, .x = 2 * WIDTH + i, .angle = i * 0.37f });
}

static void box(int i)
{
	se_draw_box(se, (se_box){ i % WIDTH, i % HEIGHT, 2, 2, .colour = SE_WHITE });
}

static void line_of_text(int i)
{
	se_draw_text(se, (se_text){ .y = i % 20 * 10 }, "The score is %06d, with é to go", i);
}

static void cell_edit(int i)
{
	se_layer_set(large_layer, i * 7919u % 2000, i * 104729u % 1999, se_clock(se) % 2);
	if (!i)
		se_draw_layer(se, large_layer, (se_layer_style){ 0 });
}

static void layer_of_64x64(int i)
{
	se_draw_layer(se, small_layer, (se_layer_style){ .x = -i });
}

static void layer_of_2000x2000(int i)
{
	se_draw_layer(se, large_layer, (se_layer_style){ .x = -i });
}

static void update_of_512x512(int i)
{
	colours[i] ^= 1;
	se_image_update(updated, (se_pixels){ SIDE, SIDE, .colours = colours });
}

static void png_of_512x512(int i)
{
	(void)i;
	se_sheet_free(se_sheet_load_grid(se, png_path, (se_grid){ .width = 16, .height = 16 }));
}

static void open_and_close(int i)
{
	(void)i;
	se_close(se_open((se_config){ 0 }));
}

static void time_call(const char *name, void (*call)(int), int count)
{
	double samples[FRAMES];

	for (int frame = 0; frame < FRAMES; frame++) {
		samples[frame] = -seconds_on(CLOCK_THREAD_CPUTIME_ID);
		for (int i = 0; i < count; i++)
			call(i);
		if (!se_frame(se))
			errx(1, "%s: %s", name, se_error(se));
		samples[frame] += seconds_on(CLOCK_THREAD_CPUTIME_ID);
	}
	printf("library.%s_ns %.1f\n", name, median(samples, FRAMES) * 1e9 / count);
}

#define TIME(call, count) time_call(#call, call, count)

static void make_assets(void)
{
	se_tileset *tiles = se_tileset_create(se, 16, 16);

	dot = game_image(&game, 2, true);
	palette = se_palette_from_image(dot);
	se_tileset_add(tiles, game_image(&game, 16, true));
	small_layer = se_layer_create(tiles, 64, 64, NULL);
	large_layer = se_layer_create(tiles, 2000, 2000, NULL);
	se_image_read(game_image(&game, SIDE, false), colours);
	updated = se_image_create(se, (se_pixels){ SIDE, SIDE, .colours = colours });
	close(mkstemp(png_path));
	se_png_save(se, png_path, colours, SIDE, SIDE);
}

int main(void)
{
	game_open(&game, &(struct bench_scene){ .width = WIDTH, .height = HEIGHT });
	se = game.se;
	make_assets();

	TIME(plain_sprite, MANY);
	TIME(culled_sprite, MANY);
	TIME(sorted_sprite, MANY);
	TIME(faded_sprite, MANY);
	TIME(recoloured_sprite, MANY);
	TIME(turned_sprite, MANY);
	TIME(culled_turned_sprite, MANY);
	TIME(box, MANY);
	TIME(line_of_text, 200);
	TIME(layer_of_64x64, 8);
	TIME(layer_of_2000x2000, 8);
	TIME(cell_edit, MANY);
	TIME(update_of_512x512, 1);
	TIME(png_of_512x512, 1);
	TIME(open_and_close, 1);

	unlink(png_path);
	game_close(&game);
	return 0;
}
