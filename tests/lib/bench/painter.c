/* SPDX-License-Identifier: MIT */
/* What the peers share: preparing a world's art, and the order of their blits. */
#include "peer.h"

#include "scene.h"

#include <math.h>
#include <stdlib.h>

struct painter {
	const struct peer *peer;
	struct world *world;
	int block_size, blocks; /* in pixels, and along a layer's side */

	struct peer_picture screen;
	struct peer_picture *pictures; /* all those below */
	size_t picture_count;
	struct peer_picture *light, *light_map;
	struct peer_picture *images, *turned; /* the second by image and then angle */
	struct peer_picture *layers[WORLD_LAYERS]; /* by tile if a block is one, else by place */
};

static struct peer_picture *add_pictures(struct painter *p, size_t count, int width, int height,
					 enum peer_mode mode)
{
	struct peer_picture *first = p->pictures + p->picture_count;

	for (struct peer_picture *picture = first; picture < first + count; picture++) {
		*picture = (struct peer_picture){ must_allocate(sizeof(uint32_t) * width * height),
						  width, height, .mode = mode };
		picture->handle = p->peer->wrap(picture);
	}
	p->picture_count += count;
	return first;
}

static void convert(const struct painter *p, struct peer_picture *to, int left, int top,
		    const uint8_t *images, size_t number, int size)
{
	const uint8_t *indices = images + number * size * size;

	for (int y = top; y < top + size; y++)
		for (int x = left; x < left + size; x++)
			to->pixels[y * to->width + x] = p->world->palette[*indices++];
}

static struct peer_picture *add_images(struct painter *p, const uint8_t *images, size_t count,
				       int size, enum peer_mode mode)
{
	struct peer_picture *pictures = add_pictures(p, count, size, size, mode);

	for (size_t n = 0; n < count; n++)
		convert(p, &pictures[n], 0, 0, images, n, size);
	return pictures;
}

static struct peer_picture *add_layer(struct painter *p, uint32_t layer)
{
	const uint8_t *tiles = p->world->layers[layer].tiles;
	int size = p->world->scene->tile_size, cells = p->block_size / size;
	enum peer_mode mode = layer ? PEER_OVER : PEER_COPY;
	struct peer_picture *blocks;

	if (cells == 1)
		return add_images(p, tiles, p->world->scene->tiles, size, mode);
	blocks = add_pictures(p, (size_t)p->blocks * p->blocks, p->block_size, p->block_size, mode);
	for (int row = 0; row < WORLD_CELLS; row++)
		for (int column = 0; column < WORLD_CELLS; column++)
			convert(p, &blocks[row / cells * p->blocks + column / cells],
				column % cells * size, row % cells * size, tiles,
				p->world->layers[layer].cells[row * WORLD_CELLS + column] - 1,
				size);
	return blocks;
}

/* The nearest texel to the middle of each pixel, in 16.16. */
static void turn(const struct peer_picture *from, struct peer_picture *to, double angle)
{
	int c = lround(cos(angle) * FIXED_ONE / 2), s = lround(sin(angle) * FIXED_ONE / 2);
	int middle = from->width * FIXED_ONE / 2;
	uint32_t *out = to->pixels;

	for (int y = 1 - to->height; y < to->height; y += 2) {
		for (int x = 1 - to->width; x < to->width; x += 2) {
			int u = (middle + c * x - s * y) >> 16, v = (middle + s * x + c * y) >> 16;
			bool inside = u >= 0 && u < from->width && v >= 0 && v < from->height;

			*out++ = inside ? from->pixels[v * from->width + u] : 0;
		}
	}
}

static void add_turned(struct painter *p)
{
	uint32_t count = p->world->scene->images * WORLD_ANGLES, box = p->world->turning_box;

	p->turned = add_pictures(p, count, box, box, PEER_OVER);
	for (uint32_t n = 0; n < count; n++)
		turn(&p->images[n / WORLD_ANGLES], &p->turned[n],
		     n % WORLD_ANGLES * 2 * M_PI / WORLD_ANGLES);
}

static void add_lights(struct painter *p)
{
	p->light_map = add_pictures(p, 1, p->screen.width, p->screen.height, PEER_MULTIPLY);
	p->light = add_pictures(p, 1, WORLD_LIGHT_SIZE, WORLD_LIGHT_SIZE, PEER_ADD);
	for (size_t i = 0; i < sizeof(p->world->glow); i++)
		p->light->pixels[i] = p->world->glow[i] * 0x01010101u;
}

struct painter *painter_create(const struct peer *peer, struct world *world, int block_cells,
			       uint32_t *screen)
{
	const struct bench_scene *scene = world->scene;
	size_t most_pictures = 2 + WORLD_LAYERS * WORLD_CELLS * WORLD_CELLS +
			       scene->images * (scene->rotate_every ? 1 + WORLD_ANGLES : 1);
	struct painter *p = must_allocate(sizeof(*p));

	*p = (struct painter){
		.peer = peer,
		.world = world,
		.block_size = block_cells * scene->tile_size,
		.blocks = WORLD_CELLS / block_cells,
		.screen = { screen, scene->width, scene->height, PEER_COPY },
		.pictures = must_allocate(most_pictures * sizeof(*p->pictures)),
	};
	p->screen.handle = peer->wrap(&p->screen);
	p->images = add_images(p, world->images, scene->images, scene->sprite_size, PEER_OVER);
	for (uint32_t layer = 0; layer < scene->layers; layer++)
		p->layers[layer] = add_layer(p, layer);
	if (scene->rotate_every)
		add_turned(p);
	if (scene->lit)
		add_lights(p);

	/* SDL2 encodes a picture when it is first drawn, which must not be timed. */
	for (size_t i = 0; i < p->picture_count; i++)
		if (p->pictures[i].mode == PEER_OVER)
			peer->blit(&p->pictures[i], &p->screen, 0, 0);
	return p;
}

void painter_destroy(struct painter *p)
{
	for (size_t i = 0; i < p->picture_count; i++) {
		p->peer->release(p->pictures[i].handle);
		free(p->pictures[i].pixels);
	}
	p->peer->release(p->screen.handle);
	free(p->pictures);
	free(p);
}

static void draw_layer(const struct painter *p, uint32_t layer, uint32_t view, int left, int right)
{
	int u = world_scroll_x(p->world, layer, view), v = world_scroll_y(p->world, layer);
	const uint32_t *cells = p->blocks == WORLD_CELLS ? p->world->layers[layer].cells : NULL;
	int size = p->block_size, mask = p->blocks - 1;

	for (int row = v / size; row * size - v < p->screen.height; row++) {
		for (int column = (u + left) / size; column * size - u < right; column++) {
			uint32_t place = (row & mask) * p->blocks + (column & mask);

			p->peer->blit(&p->layers[layer][cells ? cells[place] - 1 : place],
				      &p->screen, column * size - u, row * size - v);
		}
	}
}

static void draw_sprites(const struct painter *p, const uint32_t *order)
{
	const struct world *world = p->world;

	for (uint32_t place = 0; place < world->scene->sprites; place++) {
		uint32_t n = order[place];
		const struct mover *mover = &world->sprites[n];
		const struct peer_picture *picture = &p->images[mover->image];

		if (scene_turns(world->scene, n))
			picture = &p->turned[mover->image * WORLD_ANGLES + world_angle(world, n)];
		p->peer->blit(picture, &p->screen, mover->x, mover->y);
	}
}

static void draw_lights(const struct painter *p)
{
	p->peer->fill(p->light_map, WORLD_AMBIENT);
	for (int n = 0; n < WORLD_LIGHTS; n++)
		p->peer->blit(p->light, p->light_map, p->world->lights[n].x, p->world->lights[n].y);
	p->peer->clip(&p->screen, 0, p->screen.width);
	p->peer->blit(p->light_map, &p->screen, 0, 0);
}

void painter_frame(struct painter *p)
{
	const uint32_t *order = world_order(p->world);
	int width = p->screen.width / world_views(p->world);

	for (uint32_t view = 0; view < world_views(p->world); view++) {
		p->peer->clip(&p->screen, view * width, width);
		for (uint32_t layer = 0; layer < p->world->scene->layers; layer++)
			draw_layer(p, layer, view, view * width, (view + 1) * width);
		draw_sprites(p, order);
	}
	if (p->light_map)
		draw_lights(p);
}
