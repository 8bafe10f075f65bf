/* SPDX-License-Identifier: MIT */
/* `spriteengine view`: a map in a window, scrolled by the keys or by dragging. */
#include "command.h"

#include <math.h>

/* In pixels a tick. */
#define SPEED 3
#define SHIFTED_SPEED 12

static se_point keys_held(const se_engine *se)
{
	bool shift = se_key(se, SE_KEY_LEFT_SHIFT) || se_key(se, SE_KEY_RIGHT_SHIFT);
	float step = (shift ? SHIFTED_SPEED : SPEED) * se_ticks(se);

	return (se_point){ step * (se_key(se, SE_KEY_RIGHT) - se_key(se, SE_KEY_LEFT)),
			   step * (se_key(se, SE_KEY_DOWN) - se_key(se, SE_KEY_UP)) };
}

/* Keeps some of the map on the screen. */
static float within(float camera, int start, int length, int screen)
{
	return fmaxf(start - screen / 2.0f,
		     fminf(camera, start + fmaxf(length - screen / 2.0f, 0)));
}

int view_map(int argc, char **argv)
{
	static const struct option options[] = { { "size", required_argument, NULL, 's' }, { 0 } };
	se_config config = { .width = 480, .height = 270 };
	bool show_statistics = false;
	se_point camera, mouse = { 0 };
	se_rect bounds;
	se_engine *se;
	se_map *map;

	while (next_option(argc, argv, ":", options) != -1)
		parse_size(optarg, &config);
	config.title = only_file(argc, argv);
	se = se_open(config);
	map = se_map_load(se, config.title);
	bounds = se_map_describe(map).bounds;

	/* The corner of an isometric map is empty. */
	camera = (se_point){ bounds.x, bounds.y };
	if (se_map_describe(map).orientation == SE_ISOMETRIC)
		camera = (se_point){ bounds.x + (bounds.width - config.width) / 2.0f,
				     bounds.y + (bounds.height - config.height) / 2.0f };

	while (se_frame(se) && !se_key_pressed(se, SE_KEY_ESCAPE)) {
		se_point move = keys_held(se);

		if (se_key(se, SE_MOUSE_LEFT) && !se_key_pressed(se, SE_MOUSE_LEFT))
			move = (se_point){ mouse.x - se_mouse(se).x, mouse.y - se_mouse(se).y };
		mouse = se_mouse(se);
		camera.x = within(camera.x + move.x, bounds.x, bounds.width, config.width);
		camera.y = within(camera.y + move.y, bounds.y, bounds.height, config.height);
		show_statistics ^= se_key_pressed(se, SE_KEY_TAB);

		se_show_statistics(se, show_statistics);
		se_camera(se, camera.x, camera.y);
		se_draw_map(se, map);
	}
	return se_close(se);
}
