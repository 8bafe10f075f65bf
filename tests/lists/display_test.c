/* SPDX-License-Identifier: MIT */
/* The guarantees, read from QEMU's screen dumps alone. */
#include "host.h"
#include "shuffle.h"

enum {
	SPRITES = 8,
	SIDE = 8,
	TALL = 32,
	FRAMES = 22,
	STAMP_ROW = HEIGHT - 1
};

static se_colour colour_of(int sprite)
{
	return SE_RGB(255, 30 * sprite, 200 - 20 * sprite);
}

/* Presents a frame stamped with its number, and returns the dump in which the display shows it. */
static struct host_screen watch(int frame)
{
	se_colour stamp = SE_RGB(0, 0, 1 + frame);

	se_draw_box(se, (se_box){ 0, STAMP_ROW, 1, 1, .colour = stamp });
	assert_true(se_frame(se));
	for (int tries = 0;; tries++) {
		struct host_screen screen = host_screen(0);

		assert_in_range(tries, 0, 1000);
		if (screen.width == WIDTH && (screen.pixels[STAMP_ROW * WIDTH] | SE_BLACK) == stamp)
			return screen;
		free(screen.pixels);
	}
}

static int pixels_of(struct host_screen screen, int sprite)
{
	int count = 0;

	for (int i = 0; i < WIDTH * HEIGHT; i++)
		count += (screen.pixels[i] | SE_BLACK) == colour_of(sprite);
	return count;
}

/* Eight sprites on the same lines, in a new order each frame, of which one other fits. */
static void assert_turns_are_shown(void (*draw)(const se_sprite *sprites))
{
	se_sprite sprites[SPRITES];
	int waited[SPRITES] = { 0 };

	for (int i = 0; i < SPRITES; i++)
		sprites[i] = (se_sprite){ .image = make_solid(SIDE, TALL, colour_of(i)),
					  .x = SIDE * i,
					  .y = 4,
					  .id = 1 + i,
					  .pinned = !i };
	for (int frame = 0; frame < FRAMES; frame++) {
		struct host_screen screen;
		int whole = 0;

		SHUFFLE(sprites, SPRITES);
		draw(sprites);
		screen = watch(frame);
		for (int i = 0; i < SPRITES; i++) {
			int pixels = pixels_of(screen, i);

			assert_true(!pixels || pixels == SIDE * TALL);
			whole += !!pixels;
			waited[i] = pixels ? 0 : waited[i] + 1;
			assert_in_range(waited[i], 0, i ? SPRITES - 2 : 0);
		}
		assert_int_equal(whole, 2);
		free(screen.pixels);
	}
}

static se_scheduler *scheduler;

static void draw_on_channels(const se_sprite *sprites)
{
	se_draw_channels(se, scheduler, sprites, SPRITES, (se_channel_rules){ 0 });
}

static void the_display_shows_the_player_always_and_the_rest_once_in_seven(void **state)
{
	scheduler = se_scheduler_create();
	assert_turns_are_shown(draw_on_channels);
	se_scheduler_free(scheduler);
}

static void draw_all(const se_sprite *sprites)
{
	se_draw_sprites(se, sprites, SPRITES);
}

static void the_display_shows_the_same_with_no_budget_to_spare(void **state)
{
	se_set_budget(se, (se_budget){ .clocks = 1 });
	assert_turns_are_shown(draw_all);
}

/* A loaded machine can only make the card slower still, so only the upper end is checked. */
static void a_frame_rate_follows_a_slow_card(void **state)
{
	const int hz = 120000;

	host_set(0, "clock-limit", hz);
	se_set_budget(se, (se_budget){ .fps = 60 });
	for (int frame = 0; frame < 10; frame++) {
		for (int i = 0; i < 20; i++)
			se_draw_box(se, (se_box){ 0, 0, WIDTH, HEIGHT, .colour = RED });
		show();
	}
	host_set(0, "clock-limit", -1);
	assert_in_range(se_frame_load(se).budget, 1, 2 * hz / 60);
}

GROUP(display, TEST(the_display_shows_the_player_always_and_the_rest_once_in_seven),
      TEST(the_display_shows_the_same_with_no_budget_to_spare),
      TEST(a_frame_rate_follows_a_slow_card));
