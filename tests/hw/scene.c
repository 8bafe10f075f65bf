// SPDX-License-Identifier: MIT
#include "scene.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

void *must_allocate(size_t bytes)
{
	void *memory = calloc(1, bytes);

	if (!memory)
		abort();
	return memory;
}

struct scene scene_create(size_t vram_bytes)
{
	return (struct scene){ .vram = must_allocate(vram_bytes), .vram_bytes = vram_bytes };
}

void scene_destroy(struct scene *scene)
{
	free(scene->vram);
}

void *scene_at(const struct scene *scene, struct se_hw_buffer buffer)
{
	return scene->vram + (buffer.base & -SE_HW_BASE_ALIGN);
}

uint32_t *scene_target_row(const struct scene *scene, uint32_t y)
{
	return (uint32_t *)scene_at(scene, scene->job->target) + (size_t)y * scene->job->pitch / 4;
}

void *scene_buffer(struct scene *scene, struct se_hw_buffer *buffer, size_t bytes)
{
	*buffer = (struct se_hw_buffer){ scene->used, roundup(bytes, SE_HW_LINE_BYTES) };
	scene->used += roundup(bytes, SE_HW_BASE_ALIGN);
	assert(scene->used <= scene->vram_bytes);
	return scene_at(scene, *buffer);
}

static void *zeroed_buffer(struct scene *scene, struct se_hw_buffer *buffer, size_t bytes)
{
	return memset(scene_buffer(scene, buffer, bytes), 0, roundup(bytes, SE_HW_LINE_BYTES));
}

void scene_begin(struct scene *scene, uint32_t width, uint32_t height)
{
	scene->used = 0;
	scene_next_job(scene, width, height);
}

void scene_next_job(struct scene *scene, uint32_t width, uint32_t height)
{
	scene->job = zeroed_buffer(scene, &scene->job_buffer,
				   sizeof(*scene->job) + SE_HW_MAX_PASSES * sizeof(*scene->passes));
	scene->passes = (struct se_hw_pass *)(scene->job + 1);
	scene->job->width = width;
	scene->job->height = height;
	scene->job->pitch = roundup(width * 4, SE_HW_LINE_BYTES);
	scene_buffer(scene, &scene->job->target, (size_t)scene->job->pitch * height);
}

static struct se_hw_pass *add_pass(struct scene *scene, enum se_hw_kind kind, uint32_t tint)
{
	struct se_hw_pass *pass = &scene->passes[scene->job->passes++];

	assert(scene->job->passes <= SE_HW_MAX_PASSES);
	*pass = (struct se_hw_pass){
		.flags = SE_HW_PUT(PASS_FLAGS_KIND, kind),
		.clip_right = scene->job->width,
		.clip_bottom = scene->job->height,
		.tint = tint,
	};
	return pass;
}

struct se_hw_pass *scene_add_fill(struct scene *scene, uint32_t colour)
{
	return add_pass(scene, SE_HW_KIND_FILL, colour);
}

struct se_hw_pass *scene_add_sprites(struct scene *scene, uint32_t count)
{
	struct se_hw_pass *pass = add_pass(scene, SE_HW_KIND_SPRITES, OPAQUE_WHITE);

	pass->end = count;
	zeroed_buffer(scene, &pass->list, count * sizeof(struct se_hw_sprite));
	zeroed_buffer(scene, &pass->index, count * sizeof(struct se_hw_extent));
	return pass;
}

struct se_hw_pass *scene_add_map(struct scene *scene, uint32_t columns, uint32_t rows,
				 uint32_t tile_width, uint32_t tile_height, uint32_t tiles)
{
	struct se_hw_pass *pass = add_pass(scene, SE_HW_KIND_MAP, OPAQUE_WHITE);

	pass->first = columns;
	pass->end = rows;
	pass->tile_last_x = tile_width - 1;
	pass->tile_last_y = tile_height - 1;
	zeroed_buffer(scene, &pass->list, (size_t)columns * rows * sizeof(uint32_t));
	zeroed_buffer(scene, &pass->index, (tiles + 1) * sizeof(struct se_hw_source));
	return pass;
}

void scene_set_sprite(const struct scene *scene, const struct se_hw_pass *pass, uint32_t number,
		      struct se_hw_sprite sprite)
{
	struct se_hw_sprite *records = scene_at(scene, pass->list);
	struct se_hw_extent *extents = scene_at(scene, pass->index);
	uint32_t covered = sprite.flags & SE_HW_SPRITE_FLAGS_AFFINE ? sprite.box : sprite.size;
	int last_row = sprite.y + (int)SE_HW_GET(SPRITE_SIZE_HEIGHT, covered) - 1;

	records[number] = sprite;
	extents[number].first_row = sprite.y;
	extents[number].last_row = (int16_t)MAX(INT16_MIN, MIN(last_row, INT16_MAX));
}
