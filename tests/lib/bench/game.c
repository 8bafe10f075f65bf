/* SPDX-License-Identifier: MIT */
#include "game.h"

#include <math.h>
#include <stdlib.h>

enum {
	MAP_CELLS = 64,
	LIGHTS = 8,
	LIGHT_SIZE = 64
};

se_image *game_image(struct game *game, int size, bool opaque)
{
	uint8_t *indices = calloc(size, size);
	double centre = (size - 1) / 2.0;
	se_image *image;

	for (int y = 0; y < size; y++)
		for (int x = 0; x < size; x++)
			if (opaque || hypot(x - centre, y - centre) < size * sqrt(0.6 / M_PI))
				indices[y * size + x] = roll_between(&game->dice, 1, 255);
	image = se_image_create(game->se,
				(se_pixels){ size, size, NULL, indices, game->palette, 256 });
	free(indices);
	return image;
}

static se_layer *make_layer(struct game *game, bool opaque)
{
	int size = game->scene->tile_size;
	se_tileset *tiles = se_tileset_create(game->se, size, size);
	se_cell cells[MAP_CELLS * MAP_CELLS];

	for (uint32_t i = 0; i < game->scene->tiles; i++)
		se_tileset_add(tiles, game_image(game, size, opaque));
	for (int i = 0; i < MAP_CELLS * MAP_CELLS; i++)
		cells[i] = roll_between(&game->dice, 1, (int32_t)se_tileset_size(tiles));
	return se_layer_create(tiles, MAP_CELLS, MAP_CELLS, cells);
}

static se_image *make_light(se_engine *se)
{
	se_colour glow[LIGHT_SIZE][LIGHT_SIZE];

	for (int y = 0; y < LIGHT_SIZE; y++)
		for (int x = 0; x < LIGHT_SIZE; x++)
			glow[y][x] = SE_RGBA(255, 255 - x, 255 - y,
					     fmax(0, 255 - 8 * hypot(x - 32, y - 32)));
	return se_image_create(se,
			       (se_pixels){ LIGHT_SIZE, LIGHT_SIZE, .colours = (se_colour *)glow });
}

static void place_movers(struct game *game)
{
	const struct bench_scene *scene = game->scene;
	se_sheet *images = se_sheet_create(game->se);

	if (!scene->images)
		return;
	for (uint32_t i = 0; i < scene->images; i++)
		se_sheet_add(images, game_image(game, scene->sprite_size, false), 1);
	game->movers = calloc(scene->sprites, sizeof(*game->movers));
	for (struct mover *mover = game->movers; mover < game->movers + scene->sprites; mover++) {
		mover->image = se_sheet_image(images, roll(&game->dice) % scene->images);
		mover->x = roll(&game->dice) % (scene->width - scene->sprite_size);
		mover->y = roll(&game->dice) % (scene->height - scene->sprite_size);
		mover->dx = roll_between(&game->dice, 1, 3);
		mover->dy = roll_between(&game->dice, 1, 3);
	}
}

void game_open(struct game *game, const struct bench_scene *scene)
{
	se_engine *se = se_open((se_config){ .width = scene->width, .height = scene->height });

	*game = (struct game){ .se = se, .scene = scene };
	for (int i = 1; i < 256; i++)
		game->palette[i] = roll(&game->dice) | SE_BLACK;
	for (uint32_t i = 0; i < scene->layers; i++)
		game->layers[i] = make_layer(game, i == 0);
	place_movers(game);
	if (scene->lit) {
		game->light = make_light(se);
		game->light_map = se_canvas_create(se, scene->width, scene->height);
	}
	if (!se_frame(se))
		game_close(game);
}

void game_close(struct game *game)
{
	free(game->movers);
	if (se_close(game->se))
		exit(1);
}

static int wander(int position, int step, int room)
{
	return position + step > room ? position + step - room : position + step;
}

void game_move(struct game *game)
{
	const struct bench_scene scene = *game->scene;

	for (struct mover *mover = game->movers; mover < game->movers + scene.sprites; mover++) {
		mover->x = wander(mover->x, mover->dx, scene.width - scene.sprite_size);
		mover->y = wander(mover->y, mover->dy, scene.height - scene.sprite_size);
	}
}

static void draw_movers(struct game *game)
{
	const struct bench_scene scene = *game->scene;
	int middle = scene.sprite_size / 2;

	for (uint32_t i = 0; i < scene.sprites; i++) {
		struct mover *mover = &game->movers[i];

		if (scene.rotate_every && i % scene.rotate_every == 0)
			se_draw(game->se,
				(se_sprite){ mover->image, mover->x + middle, mover->y + middle,
					     .angle = i + 5.7f * se_clock(game->se),
					     .pivot = SE_PIVOT_CENTRE });
		else
			se_draw(game->se,
				(se_sprite){ .image = mover->image, .x = mover->x, .y = mover->y });
	}
}

static void draw_lights(struct game *game)
{
	se_target(game->se, game->light_map);
	se_clear(game->se, SE_RGB(48, 48, 64));
	for (int i = 0; i < LIGHTS; i++)
		se_draw(game->se,
			(se_sprite){ game->light,
				     game->movers[i].x % (game->scene->width - LIGHT_SIZE),
				     game->movers[i].y % (game->scene->height - LIGHT_SIZE),
				     .blend = SE_BLEND_ADD });
	se_target(game->se, NULL);
}

void game_draw(struct game *game)
{
	const struct bench_scene *scene = game->scene;
	int views = scene->lit ? 2 : 1, width = scene->width / views;
	se_engine *se = game->se;

	if (scene->lit)
		draw_lights(game);
	for (int view = 0; view < views; view++) {
		se_view(se, (se_rect){ view * width, 0, width, scene->height });
		for (uint32_t i = 0; i < scene->layers; i++) {
			se_camera(se, se_clock(se) * (2 * i + 1) + 300 * view,
				  se_clock(se) * (i + 1));
			se_draw_layer(se, game->layers[i],
				      (se_layer_style){ .wrap_x = true, .wrap_y = true });
		}
		se_camera(se, view * width, 0);
		se_sort(se, scene->sorted_by_y ? SE_SORT_FEET : SE_SORT_NONE);
		draw_movers(game);
	}
	se_view_reset(se);
	se_draw(se, (se_sprite){ .image = game->light_map, .blend = SE_BLEND_MULTIPLY });
}
