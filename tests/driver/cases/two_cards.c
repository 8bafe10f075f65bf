// SPDX-License-Identifier: MIT
#include "cases.h"

TEST(two_cards_draw_and_show_independently)
{
	static struct scene scenes[2];
	struct frame frames[2];

	for (int card = 0; card < 2; card++) {
		struct screen screen = screen_open(card);

		frames[card] = frame_create(screen.fd, 320, card ? 240 : 200, card);
		screen_show(&screen, frames[card]);
		scene_init(&scenes[card], open_render_node(card), card);
	}
	hold_engine();
	submit(scenes[0].fd, scenes[0].job);
	scene_draw(&scenes[1]);
	release_engine();
	expect_done(scenes[0].fd, 1);
	for (int card = 0; card < 2; card++) {
		scene_expect_picture(&scenes[card]);
		expect_frame_on_screen(card, frames[card]);
	}
}

GROUP("two-cards", cmocka_unit_test(two_cards_draw_and_show_independently));
