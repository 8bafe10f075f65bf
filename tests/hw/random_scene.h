/* SPDX-License-Identifier: MIT */
/* Seeded jobs that mix every feature and lean towards the edges. */
#ifndef RANDOM_SCENE_H
#define RANDOM_SCENE_H

#include "dice.h"
#include "scene.h"
#include "spriteengine_sim.h"

#define RANDOM_SCENE_VRAM (16 * MIB)

/* About one job in eight has a buffer that is too short, or a wild offset. */
void random_scene(struct scene *scene, uint32_t seed);

/* The standard memory, or a slow or stalling one. */
struct se_sim_memory random_memory(uint32_t seed);

/* Runs of transparent, opaque, premultiplied and arbitrary colours; also good as I8 pixels. */
void random_pixels(struct dice *dice, void *pixels, size_t bytes);

#endif
