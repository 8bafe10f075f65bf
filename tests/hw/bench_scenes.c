// SPDX-License-Identifier: MIT
#include "bench_scenes.h"

#include "dice.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>
#include <time.h>

#define MAP_CELLS 64
#define COLOURS 256
#define LIGHTS 8
#define LIGHT_SIZE 64

#define MAPS(count) .layers = (count), .tile_size = 16, .tiles = 128
#define SPRITES(count) .sprites = (count), .sprite_size = 16, .images = 32

const struct bench_scene bench_scenes[] = {
	{ "classic", 320, 200, MAPS(3), SPRITES(256) },
	{ "vera", 640, 480, MAPS(2), SPRITES(128) },
	{ "heavy", 640, 480, MAPS(4), SPRITES(2048) },
	{ "swarm", 640, 360, MAPS(3), SPRITES(65536) },
	{ "swarm_sorted", 640, 360, MAPS(3), SPRITES(65536), .sorted_by_y = true },
	{ "swarm_720p", 1280, 720, MAPS(3), SPRITES(65536) },
	{ "scatter", 640, 360, MAPS(3), .sprites = 16384, .sprite_size = 16, .images = 4096 },
	{ "bullets", 320, 240, MAPS(1), .sprites = 2000, .sprite_size = 8, .images = 32,
	  .rotate_every = 4 },
	{ "lit", 320, 180, MAPS(4), SPRITES(128), .sorted_by_y = true, .lit = true },
	{ 0 },
};

struct builder {
	struct scene *scene;
	const struct bench_scene *bench;
	struct dice dice;
	uint32_t frame;
	struct se_hw_buffer palette;
	const uint32_t *colours;
};

/* Square images, each a disc on a transparent ground unless opaque. The disc covers 60%. */
static struct se_hw_buffer make_images(struct builder *b, uint32_t count, uint32_t size,
				       bool opaque, bool argb)
{
	struct se_hw_buffer buffer;
	void *pixels =
		scene_buffer(b->scene, &buffer, (size_t)count * size * size * (argb ? 4 : 1));
	double centre = (size - 1) / 2.0;

	for (uint32_t i = 0; i < count * size * size; i++) {
		double x = i % size - centre, y = i / size % size - centre;
		bool shows = opaque || (x * x + y * y) * M_PI < 0.6 * size * size;
		uint8_t index = shows ? roll_between(&b->dice, 1, COLOURS - 1) : 0;

		if (argb)
			((uint32_t *)pixels)[i] = b->colours[index];
		else
			((uint8_t *)pixels)[i] = index;
	}
	return buffer;
}

static struct se_hw_transform rotation(double angle, double box_centre, double image_centre)
{
	double c = cos(angle) * FIXED_ONE, s = sin(angle) * FIXED_ONE;

	return (struct se_hw_transform){
		.u = lround(image_centre * FIXED_ONE - box_centre * (c - s)),
		.v = lround(image_centre * FIXED_ONE - box_centre * (s + c)),
		.du_dx = lround(c),
		.dv_dx = lround(s),
		.du_dy = lround(-s),
		.dv_dy = lround(c),
	};
}

static void add_layer(struct builder *b, uint32_t layer)
{
	uint32_t size = b->bench->tile_size, tiles = b->bench->tiles;
	struct se_hw_pass *pass = scene_add_map(b->scene, MAP_CELLS, MAP_CELLS, size, size, tiles);
	struct se_hw_source *table = scene_at(b->scene, pass->index);
	uint32_t *cells = scene_at(b->scene, pass->list);

	pass->flags |= SE_HW_PASS_FLAGS_WRAP_X | SE_HW_PASS_FLAGS_WRAP_Y;
	pass->image = make_images(b, tiles, size, layer == 0, false);
	pass->palette = b->palette;
	pass->colours = COLOURS;
	pass->placement.u = (b->frame + 1) * (2 * layer + 1);
	pass->placement.v = (b->frame + 1) * (layer + 1);
	if (b->bench->rotated_layers) {
		pass->flags |= SE_HW_PASS_FLAGS_AFFINE;
		pass->placement = rotation(0.5 + layer + b->frame, 0, 0);
	}
	for (uint32_t tile = 0; tile < tiles; tile++)
		table[tile + 1] = pixel_source(tile * size * size, size, SE_HW_FORMAT_I8);
	for (uint32_t n = 0; n < MAP_CELLS * MAP_CELLS; n++)
		cells[n] = roll_between(&b->dice, 1, tiles);
}

/* A seeded place along one axis that moves every frame and stays wholly on screen. */
static int16_t wander(struct builder *b, uint32_t room)
{
	uint32_t start = roll(&b->dice) % (room + 1);

	return (start + b->frame * roll_between(&b->dice, 1, 3)) % (room + 1);
}

static int compare_y(const void *a, const void *b)
{
	return ((const struct se_hw_sprite *)a)->y - ((const struct se_hw_sprite *)b)->y;
}

static void add_sprites(struct builder *b)
{
	const struct bench_scene *bench = b->bench;
	struct se_hw_pass *pass = scene_add_sprites(b->scene, bench->sprites);
	struct se_hw_sprite *sprites = scene_at(b->scene, pass->list);
	uint32_t size = bench->sprite_size, pitch = size * (bench->argb_sprites ? 4 : 1);
	uint32_t rotated = bench->rotate_every ? howmany(bench->sprites, bench->rotate_every) : 0;
	struct se_hw_transform_entry *table =
		scene_buffer(b->scene, &pass->transforms, rotated * sizeof(*table));

	pass->image = make_images(b, bench->images, size, false, bench->argb_sprites);
	pass->palette = b->palette;
	pass->colours = COLOURS;
	for (uint32_t n = 0; n < bench->sprites; n++) {
		struct se_hw_sprite sprite = { .size = sprite_size(size, size),
					       .tint = OPAQUE_WHITE };
		uint32_t box = size;

		sprite.source =
			pixel_source(roll(&b->dice) % bench->images * size * pitch, pitch,
				     bench->argb_sprites ? SE_HW_FORMAT_ARGB : SE_HW_FORMAT_I8);
		if (rotated && n % bench->rotate_every == 0) {
			box = lround(ceil(size * M_SQRT2));
			sprite.flags = SE_HW_SPRITE_FLAGS_AFFINE;
			sprite.box = sprite_size(box, box);
			sprite.transform = n / bench->rotate_every;
			table[sprite.transform].transform =
				rotation(n + b->frame * 0.1, (box - 1) / 2.0, size / 2.0);
		}
		sprite.x = wander(b, bench->width - box);
		sprite.y = wander(b, bench->height - box);
		sprites[n] = sprite;
	}
	if (bench->sorted_by_y)
		qsort(sprites, bench->sprites, sizeof(*sprites), compare_y);
	for (uint32_t n = 0; n < bench->sprites; n++)
		scene_set_sprite(b->scene, pass, n, sprites[n]);
}

static struct se_hw_sprite argb_sprite(uint32_t width, uint32_t height, enum se_hw_blend blend)
{
	return (struct se_hw_sprite){ .size = sprite_size(width, height),
				      .source = pixel_source(0, width * 4, SE_HW_FORMAT_ARGB),
				      .tint = OPAQUE_WHITE,
				      .flags = SE_HW_PUT(SPRITE_FLAGS_BLEND, blend) };
}

static void add_lights(struct builder *b)
{
	struct se_hw_sprite light = argb_sprite(LIGHT_SIZE, LIGHT_SIZE, SE_HW_BLEND_ADD);
	struct se_hw_pass *pass;
	uint32_t *glow;

	scene_add_fill(b->scene, 0xff303040);
	pass = scene_add_sprites(b->scene, LIGHTS);
	glow = scene_buffer(b->scene, &pass->image, sizeof(*glow) * LIGHT_SIZE * LIGHT_SIZE);
	for (int y = 0; y < LIGHT_SIZE; y++) {
		for (int x = 0; x < LIGHT_SIZE; x++) {
			double distance = hypot(2.0 * x / LIGHT_SIZE - 1, 2.0 * y / LIGHT_SIZE - 1);

			*glow++ = lround(255 * fmax(0, 1 - distance)) * 0x01010101;
		}
	}
	for (uint32_t n = 0; n < LIGHTS; n++) {
		light.x = wander(b, b->bench->width - LIGHT_SIZE);
		light.y = wander(b, b->bench->height - LIGHT_SIZE);
		scene_set_sprite(b->scene, pass, n, light);
	}
}

/* The passes so far become the left view, and are repeated from another camera on the right. */
static void split_in_two_views(struct scene *scene)
{
	uint32_t count = scene->job->passes;

	for (uint32_t n = 0; n < count; n++) {
		struct se_hw_pass *right = scene_add_fill(scene, 0);

		*right = scene->passes[n];
		right->clip_left = scene->job->width / 2;
		right->placement.u += 300;
		scene->passes[n].clip_right = right->clip_left;
	}
}

struct se_hw_buffer bench_scene_build(struct scene *scene, const struct bench_scene *bench,
				      uint32_t frame)
{
	struct builder b = { .scene = scene, .bench = bench, .frame = frame };
	struct se_hw_buffer light_job = { 0 }, light_map = { 0 };
	uint32_t *colours;

	scene_begin(scene, bench->width, bench->height);
	if (bench->lit) {
		add_lights(&b);
		light_job = scene->job_buffer;
		light_map = scene->job->target;
		scene_next_job(scene, bench->width, bench->height);
	}

	b.colours = colours = scene_buffer(scene, &b.palette, COLOURS * sizeof(*colours));
	for (uint32_t i = 0; i < COLOURS; i++)
		colours[i] = i ? roll(&b.dice) | 0xff000000 : 0;
	for (uint32_t layer = 0; layer < bench->layers; layer++)
		add_layer(&b, layer);
	if (bench->sprites)
		add_sprites(&b);

	if (bench->lit) {
		struct se_hw_pass *pass;

		split_in_two_views(scene);
		pass = scene_add_sprites(scene, 1);
		pass->image = light_map;
		scene_set_sprite(scene, pass, 0,
				 argb_sprite(bench->width, bench->height, SE_HW_BLEND_MULTIPLY));
	}
	return light_job;
}

void bench_scene_show(struct se_sim *sim, const struct scene *scene)
{
	const struct se_hw_job *job = scene->job;

	/* As with double buffering, what is shown is not what is being drawn. */
	se_sim_write(sim, SE_HW_REG_DISPLAY_BASE, scene->vram_bytes / 2);
	se_sim_write(sim, SE_HW_REG_DISPLAY_PITCH, job->pitch);
	se_sim_write(sim, SE_HW_REG_DISPLAY_SIZE,
		     SE_HW_PUT(DISPLAY_SIZE_WIDTH, job->width) |
			     SE_HW_PUT(DISPLAY_SIZE_HEIGHT, job->height));
	se_sim_write(sim, SE_HW_REG_DISPLAY_CONTROL, SE_HW_DISPLAY_CONTROL_ENABLE);
	se_sim_write(sim, SE_HW_REG_DISPLAY_COMMIT, 1);
	se_sim_vblank(sim);
}

uint32_t bench_run_job(struct se_sim *sim, struct se_hw_buffer job)
{
	if (!job.limit)
		return 0;
	se_sim_write(sim, SE_HW_REG_JOB_BASE, job.base);
	se_sim_write(sim, SE_HW_REG_JOB_LIMIT, job.limit);
	se_sim_write(sim, SE_HW_REG_CONTROL, SE_HW_CONTROL_START);
	se_sim_run(sim, SE_SIM_UNLIMITED);
	se_sim_write(sim, SE_HW_REG_IRQ, SE_HW_IRQ_DONE);
	if (se_sim_read(sim, SE_HW_REG_FAULT))
		errx(1, "the job ended with FAULT %#x", se_sim_read(sim, SE_HW_REG_FAULT));
	return se_sim_read(sim, SE_HW_REG_JOB_CLOCKS);
}

double cpu_seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec + now.tv_nsec * 1e-9;
}
