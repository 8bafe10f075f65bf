/* SPDX-License-Identifier: MIT */
/* The card's limits stay hidden, and the library's own are errors. */
#include "fixture.h"

#include "core/engine.h"

static void a_frame_goes_on_past_256_passes(void **state)
{
	for (int i = 0; i < 600; i++) {
		se_rect spot = { i % 60, i / 60 * 4, 3, 3 };

		se_view(se, spot);
		se_fill(se, SE_RGBA(i % 256, 200, 9, 200), SE_BLEND_OVER);
		paint_rect(spot, SE_RGBA(i % 256, 200, 9, 200));
	}
	assert_frame();
	assert_int_equal(se_statistics(se).passes, 600);
	assert_int_equal(se_statistics(se).jobs, 3);
}

/* The library is told of a short watchdog. The group below meets the real one. */
static void a_frame_goes_on_past_the_clock_limit(void **state)
{
	struct art art = make_art(24, 24, 0);
	se_stats stats;

	se->device->card.watchdog_clocks = 10000;
	for (int i = 0; i < 600; i++) {
		int x = roll(0, 40), y = roll(0, 24);

		se_draw(se, (se_sprite){ .image = art.image, .x = x, .y = y });
		paint_art(art, x, y, 0);
	}
	assert_frame();
	stats = se_statistics(se);
	assert_true(stats.card.clocks > 20000 && stats.card.clocks / stats.jobs < 10000);
}

static void running_out_of_vram_is_an_error_that_can_be_taken(void **state)
{
	se_image *canvases[32];
	size_t count = 0;

	while ((canvases[count] = se_canvas_create(se, 2048, 2048)))
		assert_in_range(++count, 1, COUNT_OF(canvases) - 1);
	assert_error("out of VRAM");
	while (count)
		se_image_free(canvases[--count]);
	assert_non_null(se_canvas_create(se, 2048, 2048));
	assert_frame();
}

static void more_sprites_than_a_frame_holds_is_an_error(void **state)
{
	se_image *dot = make_solid(1, 1, RED);

	for (int i = 0; i < 1 << 20; i++)
		se_draw(se, (se_sprite){ .image = dot });
	assert_null(se_error(se));
	se_draw(se, (se_sprite){ .image = dot });
	assert_error("more than 1048576 sprites");
}

GROUP(limits, TEST(a_frame_goes_on_past_256_passes), TEST(a_frame_goes_on_past_the_clock_limit),
      TEST(running_out_of_vram_is_an_error_that_can_be_taken),
      TEST(more_sprites_than_a_frame_holds_is_an_error));

/* Each of these defeats the cache, for longer than one job may run. */
static void assert_outlasts_the_watchdog(void)
{
	show();
	assert_true(se_statistics(se).card.clocks > se->device->card.watchdog_clocks);
}

static void turned_sprites_that_miss_on_every_pixel_do_not_fault(void **state)
{
	se_image *image = make_art(2048, 2048, 0).image;

	se_target(se, se_canvas_create(se, 1024, 1024));
	for (int i = 0; i < 5; i++)
		se_draw(se,
			(se_sprite){ image, 1024, 0, .scale = se_scale(0.5f, 0.5f), .angle = 90 });
	assert_outlasts_the_watchdog();
}

static void scattered_one_pixel_tiles_do_not_fault(void **state)
{
	se_image *image = make_art(256, 256, 0).image;
	se_tileset *tiles = se_tileset_create(se, 1, 1);
	se_layer *layer = se_layer_create(tiles, 1024, 1024, NULL);

	for (int i = 0; i < 256 * 256; i++)
		se_tileset_add(tiles, se_image_crop(image, (se_rect){ i % 256, i / 256, 1, 1 }));
	for (int i = 0; i < 1024 * 1024; i++)
		se_layer_set(layer, i % 1024, i / 1024, roll(1, 256 * 256));
	for (int angle = 0; angle <= 90; angle += 90) {
		se_target(se, se_canvas_create(se, 1024, 1024));
		for (int i = 0; i < 3; i++)
			se_draw_layer(
				se, layer,
				(se_layer_style){ .wrap_x = true, .wrap_y = true, .angle = angle });
		assert_outlasts_the_watchdog();
	}
}

GROUP(watchdog, TEST(turned_sprites_that_miss_on_every_pixel_do_not_fault),
      TEST(scattered_one_pixel_tiles_do_not_fault));
