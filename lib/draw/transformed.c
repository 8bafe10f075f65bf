/* SPDX-License-Identifier: MIT */
/* Any sprite: turned, scaled, recoloured, from a canvas, or too large for one record. */
#include "pixels/image.h"

#include <math.h>

#define MAX_SIDE DRM_SPRITEENGINE_MAX_SPRITE

/* A part of the texture that fits a record. */
struct piece {
	struct se_listed_sprite sprite;
	size_t first_record; /* of the whole sprite, in the list */
	float key;
	struct se_matrix to_source; /* from the target */
};

static struct drm_spriteengine_sprite *push_piece(se_engine *se, const struct piece *piece, int x,
						  int y)
{
	struct se_listed_sprite *sprite = se_list_add_sprite(se, piece->key);

	if (!sprite)
		return NULL;
	*sprite = piece->sprite;
	sprite->with_previous = se->list.sprites.count - 1 > piece->first_record;
	sprite->record.x = (int16_t)x;
	sprite->record.y = (int16_t)y;
	return &sprite->record;
}

static void push_box(se_engine *se, const struct piece *piece, struct se_bounds box)
{
	struct drm_spriteengine_sprite *record;
	struct se_draw_list *list = &se->list;

	if (!SE_ARRAY_RESERVE(list->transforms, list->transforms.count + 1)) {
		se_fail_memory(se);
		return;
	}
	record = push_piece(se, piece, box.left, box.top);
	if (!record)
		return;
	record->flags |= DRM_SPRITEENGINE_SPRITE_AFFINE;
	record->box_width = box.right - box.left;
	record->box_height = box.bottom - box.top;
	record->transform = list->transforms.count;
	list->transforms.items[list->transforms.count++] =
		se_matrix_sampler(&piece->to_source, box.left, box.top);
}

/* Halves the box until the card can take it, leaving out the parts that show nothing. */
static void cover_box(se_engine *se, const struct piece *piece, struct se_bounds whole)
{
	const struct drm_spriteengine_sprite *record = &piece->sprite.record;
	struct se_bounds waiting[24]; /* a target's sides can each be halved 11 times */
	int count = 0;

	waiting[count++] = whole;
	while (count) {
		struct se_bounds box = waiting[--count], rest = box;
		struct se_extent source = se_matrix_samples(&piece->to_source, box);
		int width = box.right - box.left, height = box.bottom - box.top;

		if (!(source.right >= 0 && source.bottom >= 0 && source.left < record->width &&
		      source.top < record->height))
			continue;
		if (se_box_fits_record(box, source)) {
			push_box(se, piece, box);
			continue;
		}
		if (width > height)
			box.right = rest.left = box.left + width / 2;
		else
			box.bottom = rest.top = box.top + height / 2;
		waiting[count++] = rest;
		waiting[count++] = box;
	}
}

static void draw_piece(se_engine *se, struct piece *piece, const struct se_matrix *to_target)
{
	const struct drm_spriteengine_sprite *record = &piece->sprite.record;
	struct se_bounds clip = se->view.clip;
	struct se_extent covered = se_matrix_extent(
		to_target, (struct se_extent){ 0, 0, record->width, record->height });
	struct se_bounds box;

	if (!(covered.left < clip.right && covered.top < clip.bottom && covered.right > clip.left &&
	      covered.bottom > clip.top))
		return;
	if (se_matrix_only_moves(to_target)) {
		push_piece(se, piece, (int)ceil(covered.left - 0.5), (int)ceil(covered.top - 0.5));
		return;
	}

	/* The pixels whose middles are covered. */
	box = (struct se_bounds){
		(int)MAX(ceil(covered.left - 0.5), clip.left),
		(int)MAX(ceil(covered.top - 0.5), clip.top),
		(int)MIN(covered.right + 0.5, clip.right),
		(int)MIN(covered.bottom + 0.5, clip.bottom),
	};
	if (!se_bounds_empty(box) && se_matrix_invert(to_target, &piece->to_source))
		cover_box(se, piece, box);
}

static bool choose_source(se_engine *se, const se_sprite *sprite, struct se_listed_sprite *listed)
{
	struct se_texture *texture = sprite->image->texture;
	const se_palette *palette = sprite->palette;

	if (texture->asset.se != se || (palette && palette->asset.se != se))
		return se_fail(se, "se_draw: the image or palette belongs to another engine");
	if (texture->picture == se->view.canvas)
		return se_fail(se, "se_draw: a canvas cannot be drawn into itself");
	if (palette) {
		listed->needs = palette->run.table;
		return se_texture_recoloured(texture, palette, sprite->colour_base,
					     &listed->record.source);
	}
	if (texture->picture->canvas.buffer.handle)
		listed->needs = SE_NEEDS_CANVAS | texture->picture->canvas.buffer.handle;
	listed->record.source = texture->source;
	return true;
}

/* Where a piece of the texture starts in the flipped frame. */
static int piece_start(const struct se_image_axis *axis, bool flipped, int start, int size)
{
	return se_axis_start(axis, flipped) + (flipped ? axis->size - start - size : start);
}

void se_draw_transformed(se_engine *se, const se_sprite *sprite, const struct se_matrix *matrix,
			 float key)
{
	const se_image *image = sprite->image;
	struct piece piece = {
		.sprite = { .id = sprite->id, .pinned = sprite->pinned },
		.first_record = se->list.sprites.count,
		.key = key,
	};
	struct drm_spriteengine_sprite *record = &piece.sprite.record;
	uint32_t first_byte;

	if (!se_usable(se) || !se_blend_ok(se, sprite->blend) ||
	    !choose_source(se, sprite, &piece.sprite))
		return;
	first_byte = record->source.offset;
	record->tint = se_tint_word(sprite->tint, sprite->fade);
	record->flags = sprite->flip % 4 | DRM_SPRITEENGINE_SPRITE_BLEND(sprite->blend);

	for (int y = 0; y < image->y.size; y += MAX_SIDE) {
		for (int x = 0; x < image->x.size; x += MAX_SIDE) {
			struct se_matrix to_target = *matrix;

			record->width = MIN(image->x.size - x, MAX_SIDE);
			record->height = MIN(image->y.size - y, MAX_SIDE);
			record->source.offset = first_byte + y * record->source.pitch +
						x * se_source_pixel_bytes(record->source);
			se_matrix_pin(
				&to_target,
				-piece_start(&image->x, sprite->flip & SE_FLIP_X, x, record->width),
				-piece_start(&image->y, sprite->flip & SE_FLIP_Y, y,
					     record->height),
				matrix->x0, matrix->y0);
			draw_piece(se, &piece, &to_target);
		}
	}
}
