/* SPDX-License-Identifier: MIT */
/* The benchmark scenes, as jobs. docs/testing.md describes them. */
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include "scene.h"
#include "spriteengine_sim.h"

#define BENCH_VRAM (16 * MIB)

struct bench_scene {
	const char *name;
	uint32_t width, height;
	uint32_t layers, tile_size, tiles;
	uint32_t sprites, sprite_size, images;
	uint32_t rotate_every; /* 0 rotates no sprite */
	bool argb_sprites, sorted_by_y, rotated_layers;
	bool lit; /* two views, and a light map drawn by a job of its own */
};

/* Ends with one that has no name. */
extern const struct bench_scene bench_scenes[];

/* Lays out one frame. Returns the job that has to run before the scene's own, or a zero limit. */
struct se_hw_buffer bench_scene_build(struct scene *scene, const struct bench_scene *bench,
				      uint32_t frame);

/* Puts a frame of the scene's size on the display, whose reads then share the memory. */
void bench_scene_show(struct se_sim *sim, const struct scene *scene);

/* Runs a job to its end and returns its clocks. A fault ends the program. */
uint32_t bench_run_job(struct se_sim *sim, struct se_hw_buffer job);

double cpu_seconds(void);

#endif
