/* SPDX-License-Identifier: MIT */
/* A job and its buffers, laid out in an image of VRAM. */
#ifndef SCENE_H
#define SCENE_H

#include "reference.h"

#define MIB ((size_t)1 << 20)
#define OPAQUE_WHITE 0xffffffffu
#define FIXED_ONE 0x10000

struct scene {
	uint8_t *vram;
	size_t vram_bytes, used;

	struct se_hw_buffer job_buffer;
	struct se_hw_job *job;
	struct se_hw_pass *passes;
};

/* Tests cannot go on without memory. */
void *must_allocate(size_t bytes);

struct scene scene_create(size_t vram_bytes);
void scene_destroy(struct scene *scene);

/* Starts again with a job of no passes. Its target, like any new buffer, is not cleared. */
void scene_begin(struct scene *scene, uint32_t width, uint32_t height);

/* The same, but leaves the last job and its buffers in VRAM. */
void scene_next_job(struct scene *scene, uint32_t width, uint32_t height);

/* Makes a buffer and returns its bytes. */
void *scene_buffer(struct scene *scene, struct se_hw_buffer *buffer, size_t bytes);
void *scene_at(const struct scene *scene, struct se_hw_buffer buffer);
uint32_t *scene_target_row(const struct scene *scene, uint32_t y);

/* Each adds an untinted pass over the whole target, with its buffers zeroed. */
struct se_hw_pass *scene_add_fill(struct scene *scene, uint32_t colour);
struct se_hw_pass *scene_add_sprites(struct scene *scene, uint32_t count);
struct se_hw_pass *scene_add_map(struct scene *scene, uint32_t columns, uint32_t rows,
				 uint32_t tile_width, uint32_t tile_height, uint32_t tiles);

/* Writes a record and its extent. */
void scene_set_sprite(const struct scene *scene, const struct se_hw_pass *pass, uint32_t number,
		      struct se_hw_sprite sprite);

static inline uint32_t sprite_size(uint32_t width, uint32_t height)
{
	return SE_HW_PUT(SPRITE_SIZE_WIDTH, width) | SE_HW_PUT(SPRITE_SIZE_HEIGHT, height);
}

static inline struct se_hw_source pixel_source(uint32_t offset, uint32_t pitch,
					       enum se_hw_format format)
{
	return (struct se_hw_source){ offset, SE_HW_PUT(LAYOUT_PITCH, pitch) |
						      SE_HW_PUT(LAYOUT_FORMAT, format) };
}

#endif
