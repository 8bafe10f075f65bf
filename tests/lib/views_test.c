/* SPDX-License-Identifier: MIT */
#include "fixture.h"

static void each_view_has_its_own_place_camera_and_edges(void **state)
{
	se_image *block = make_solid(20, 20, RED);

	se_view(se, (se_rect){ 4, 4, 24, 30 });
	se_clear(se, BLUE);
	se_camera(se, 100, 200);
	se_draw(se, (se_sprite){ .image = block, .x = 110, .y = 190 });
	se_view(se, (se_rect){ 40, -10, 100, 30 });
	se_draw(se, (se_sprite){ .image = block, .x = -5, .y = 15 });
	se_view(se, (se_rect){ 500, 0, 10, 10 });
	se_clear(se, GREEN);
	se_draw(se, (se_sprite){ .image = block, .x = -505, .y = -5 });
	se_view_reset(se);
	se_draw(se, (se_sprite){ .image = block, .x = 50, .y = 40 });

	paint_rect((se_rect){ 4, 4, 24, 30 }, BLUE);
	paint_rect((se_rect){ 14, 4, 14, 10 }, RED);
	paint_rect((se_rect){ 40, 5, 15, 15 }, RED);
	paint_rect((se_rect){ 50, 40, 20, 20 }, RED);
	assert_frame();
}

static void a_clip_moves_nothing_and_stays_inside_its_view(void **state)
{
	se_view(se, (se_rect){ 10, 10, 30, 30 });
	se_clip(se, (se_rect){ 5, 20, INT32_MAX, 4 });
	se_draw(se, (se_sprite){ .image = make_solid(50, 22, RED) });
	paint_rect((se_rect){ 15, 30, 25, 2 }, RED);
	assert_frame();
}

static void every_frame_begins_black_with_the_whole_screen(void **state)
{
	for (int frame = 0; frame < 4; frame++) {
		se_clear(se, SE_WHITE);
		se_view(se, (se_rect){ 9, 9, 1, 1 });
		se_camera(se, 50, 50);
		show();
	}
	se_draw_box(se, (se_box){ 1, 2, 3, 4, .colour = GREEN });
	paint_rect((se_rect){ 1, 2, 3, 4 }, GREEN);
	assert_frame();
	for (int frame = 0; frame < 3; frame++)
		assert_frame();
}

static void boxes_fills_and_fades_blend(void **state)
{
	se_colour glass = SE_RGBA(200, 100, 50, 128), grey = SE_RGB(90, 120, 150);

	se_clear(se, grey);
	paint_rect((se_rect){ 0, 0, WIDTH, HEIGHT }, grey);
	for (se_blend blend = SE_BLEND_OVER; blend <= SE_BLEND_COPY; blend++) {
		se_view(se, (se_rect){ 10 * (int)blend, 0, 8, HEIGHT });
		se_draw_box(se, (se_box){ -1e6f, 0.4f, 1e20f, 7.6f, glass, .blend = blend });
		se_clip(se, (se_rect){ 0, 8, 8, 8 });
		se_fill(se, glass, blend);
		for (int i = 0; i < 8 * 16; i++)
			paint_tinted(10 * (int)blend + i % 8, i / 8, glass, blend, SE_WHITE);
	}
	se_view_reset(se);
	se_fade(se, BLUE, 0.2f);
	paint_rect((se_rect){ 0, 0, WIDTH, HEIGHT }, SE_RGBA(0, 0, 255, 51));
	assert_frame();

	se_clear(se, grey);
	se_fade(se, SE_BLACK, 1);
	assert_frame();
}

static void a_canvas_keeps_its_contents_until_cleared(void **state)
{
	se_image *canvas = se_canvas_create(se, 13, 9);

	for (int frame = 0; frame < 6; frame++) {
		se_target(se, canvas);
		if (frame == 4)
			se_clear(se, 0);
		se_draw_box(se, (se_box){ 2 * frame, 0, 1, 20, .colour = RED });
		se_target(se, NULL);
		se_draw(se, (se_sprite){ .image = canvas, .x = 5, .y = 6 });
		for (int bar = frame < 4 ? 0 : 4; bar <= frame; bar++)
			paint_rect((se_rect){ 5 + 2 * bar, 6, 1, 9 }, RED);
		assert_frame();
	}
}

static void a_canvas_shows_what_it_held_when_it_was_drawn(void **state)
{
	se_image *canvas = se_canvas_create(se, 8, 8);
	se_image *corner = se_image_crop(canvas, (se_rect){ 5, 5, 3, 3 });

	for (int i = 0; i < 40; i++) {
		se_target(se, canvas);
		se_clear(se, SE_RGB(i, 0, 0));
		se_draw_box(se, (se_box){ 5, 5, 3, 3, .colour = SE_RGB(0, i, 0) });
		se_target(se, NULL);
		se_draw(se, (se_sprite){ .image = canvas, .x = i });
		se_draw(se, (se_sprite){ .image = corner, .x = i, .y = 20 });
		paint_rect((se_rect){ i, 0, 8, 8 }, SE_RGB(i, 0, 0));
		paint_rect((se_rect){ i + 5, 5, 3, 3 }, SE_RGB(0, i, 0));
		paint_rect((se_rect){ i, 20, 3, 3 }, SE_RGB(0, i, 0));
	}
	assert_frame();
	assert_int_equal(se_statistics(se).jobs, 80);
}

static void reading_a_canvas_part_way_through_leaves_the_frame_whole(void **state)
{
	se_image *canvas = se_canvas_create(se, 2, 1);
	se_colour pixels[2];

	se_draw_box(se, (se_box){ 0, 0, 4, 4, .colour = RED });
	se_target(se, canvas);
	se_draw_box(se, (se_box){ 1, 0, 1, 1, .colour = SE_RGBA(255, 0, 255, 100) });
	assert_true(se_image_read(canvas, pixels));
	assert_int_equal(pixels[0], 0);
	assert_int_equal(pixels[1], SE_RGBA(255, 0, 255, 100));

	se_target(se, NULL);
	se_draw_box(se, (se_box){ 8, 0, 4, 4, .colour = GREEN });
	paint_rect((se_rect){ 0, 0, 4, 4 }, RED);
	paint_rect((se_rect){ 8, 0, 4, 4 }, GREEN);
	assert_frame();
}

static void misused_canvases_are_errors(void **state)
{
	se_image *canvas = se_canvas_create(se, 8, 8);

	assert_null(se_canvas_create(se, 2049, 1));
	assert_error("2049x1 is not within");
	se_target(se, make_solid(8, 8, RED));
	assert_error("not a whole canvas");
	se_target(se, canvas);
	se_draw(se, (se_sprite){ .image = canvas });
	assert_error("cannot be drawn into itself");
	assert_frame();
}

GROUP(views, TEST(each_view_has_its_own_place_camera_and_edges),
      TEST(a_clip_moves_nothing_and_stays_inside_its_view),
      TEST(every_frame_begins_black_with_the_whole_screen), TEST(boxes_fills_and_fades_blend),
      TEST(a_canvas_keeps_its_contents_until_cleared),
      TEST(a_canvas_shows_what_it_held_when_it_was_drawn),
      TEST(reading_a_canvas_part_way_through_leaves_the_frame_whole),
      TEST(misused_canvases_are_errors));
