// SPDX-License-Identifier: MIT
/*
 * Draws the benchmark scenes on the CPU with SDL2's RLE blits and with pixman, and prints frames
 * per CPU second. Each peer gets its images converted beforehand, and must match the reference.
 */
#include "bench_scenes.h"

#include <SDL.h>
#include <err.h>
#include <pixman.h>

#define FRAMES 5
#define SECONDS_PER_FRAME 0.1
#define MOST_PASSES 8

struct peer {
	const char *name;
	void *(*wrap)(uint32_t *pixels, int width, int height, bool opaque);
	void (*release)(void *image);
	void (*blit)(void *image, void *screen, int x, int y, int size, bool opaque);
};

/* One pass's square images. */
struct sheet {
	uint32_t *pixels;
	void **images;
	uint32_t count, size;
	bool opaque;
};

static void *sdl_wrap(uint32_t *pixels, int width, int height, bool opaque)
{
	SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
		pixels, width, height, 32, width * 4, SDL_PIXELFORMAT_RGB888);

	if (!surface)
		errx(1, "%s", SDL_GetError());
	if (!opaque) {
		SDL_SetColorKey(surface, SDL_TRUE, 0);
		SDL_SetSurfaceRLE(surface, 1);
	}
	return surface;
}

static void sdl_release(void *image)
{
	SDL_FreeSurface(image);
}

static void sdl_blit(void *image, void *screen, int x, int y, int size, bool opaque)
{
	(void)opaque;
	SDL_BlitSurface(image, NULL, screen, &(SDL_Rect){ x, y, size, size });
}

static void *pixman_wrap(uint32_t *pixels, int width, int height, bool opaque)
{
	return pixman_image_create_bits(opaque ? PIXMAN_x8r8g8b8 : PIXMAN_a8r8g8b8, width, height,
					pixels, width * 4);
}

static void pixman_release(void *image)
{
	pixman_image_unref(image);
}

static void pixman_blit(void *image, void *screen, int x, int y, int size, bool opaque)
{
	pixman_image_composite32(opaque ? PIXMAN_OP_SRC : PIXMAN_OP_OVER, image, NULL, screen, 0, 0,
				 0, 0, x, y, size, size);
}

static struct sheet convert(const struct peer *peer, const struct scene *scene, uint32_t pass,
			    uint32_t size)
{
	const uint32_t *colours = scene_at(scene, scene->passes[pass].palette);
	const uint8_t *indices = scene_at(scene, scene->passes[pass].image);
	uint32_t pixels = scene->passes[pass].image.limit;
	struct sheet sheet = { .count = pixels / (size * size), .size = size, .opaque = pass == 0 };

	sheet.pixels = must_allocate(pixels * sizeof(*sheet.pixels));
	sheet.images = must_allocate(sheet.count * sizeof(void *));
	for (uint32_t i = 0; i < pixels; i++)
		sheet.pixels[i] = colours[indices[i]];
	for (uint32_t n = 0; n < sheet.count; n++)
		sheet.images[n] =
			peer->wrap(sheet.pixels + n * size * size, size, size, sheet.opaque);
	return sheet;
}

static void draw_pass(const struct peer *peer, const struct scene *scene,
		      const struct se_hw_pass *pass, const struct sheet *sheet, void *screen)
{
	const struct se_hw_sprite *sprites = scene_at(scene, pass->list);
	const uint32_t *cells = scene_at(scene, pass->list);
	int size = sheet->size, u = pass->placement.u, v = pass->placement.v;

	if (SE_HW_GET(PASS_FLAGS_KIND, pass->flags) == SE_HW_KIND_SPRITES) {
		for (const struct se_hw_sprite *s = sprites; s < sprites + pass->end; s++)
			peer->blit(sheet->images[s->source.offset / (size * size)], screen, s->x,
				   s->y, size, false);
		return;
	}
	for (int y = -(v % size); y < scene->job->height; y += size) {
		const uint32_t *row = cells + (v + y) / size % pass->end * pass->first;

		for (int x = -(u % size); x < scene->job->width; x += size)
			peer->blit(sheet->images[row[(u + x) / size % pass->first] - 1], screen, x,
				   y, size, sheet->opaque);
	}
}

static void check_picture(const struct scene *scene, const uint32_t *drawn)
{
	static struct reference_outcome outcome;
	size_t count = (size_t)scene->job->width * scene->job->height;
	uint32_t *expected = must_allocate(count * sizeof(*expected));

	reference_render(scene->vram, scene->vram_bytes, scene->job_buffer, expected, &outcome);
	for (size_t i = 0; i < count; i++)
		if ((expected[i] ^ drawn[i]) & 0xffffff)
			errx(1, "a peer drew another picture");
	free(expected);
}

static double measure(const struct peer *peer, struct scene *scene, const struct bench_scene *bench)
{
	uint32_t *pixels = must_allocate(sizeof(*pixels) * bench->width * bench->height);
	void *screen = peer->wrap(pixels, bench->width, bench->height, true);
	uint32_t passes = bench->layers + 1, drawn = 0;
	struct sheet sheets[MOST_PASSES];
	double seconds = 0;

	bench_scene_build(scene, bench, 0);
	for (uint32_t n = 0; n < passes; n++)
		sheets[n] = convert(peer, scene, n,
				    n < bench->layers ? bench->tile_size : bench->sprite_size);

	/* Frame 0 is not timed: SDL encodes each image as it is first drawn. */
	for (uint32_t frame = 0; frame <= FRAMES; frame++) {
		double start;

		bench_scene_build(scene, bench, frame);
		start = cpu_seconds();
		do {
			for (uint32_t n = 0; n < passes; n++)
				draw_pass(peer, scene, &scene->passes[n], &sheets[n], screen);
			drawn += frame > 0;
		} while (frame && cpu_seconds() - start < SECONDS_PER_FRAME);
		seconds += frame ? cpu_seconds() - start : 0;
	}
	check_picture(scene, pixels);

	for (uint32_t n = 0; n < passes; n++) {
		for (uint32_t i = 0; i < sheets[n].count; i++)
			peer->release(sheets[n].images[i]);
		free(sheets[n].images);
		free(sheets[n].pixels);
	}
	peer->release(screen);
	free(pixels);
	return drawn / seconds;
}

int main(void)
{
	static const struct peer peers[] = {
		{ "sdl2", sdl_wrap, sdl_release, sdl_blit },
		{ "pixman", pixman_wrap, pixman_release, pixman_blit },
	};
	struct scene scene = scene_create(BENCH_VRAM);

	for (const struct bench_scene *bench = bench_scenes; bench->name; bench++) {
		/* RLE blits can neither rotate nor multiply. */
		if (bench->rotate_every || bench->lit)
			continue;
		for (size_t i = 0; i < sizeof(peers) / sizeof(*peers); i++)
			printf("%s.%s_fps %.1f\n", bench->name, peers[i].name,
			       measure(&peers[i], &scene, bench));
	}
	scene_destroy(&scene);
	return 0;
}
