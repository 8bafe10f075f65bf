/* SPDX-License-Identifier: MIT */
/* Hands sprites to the draw list. The plain ones take a short path here; see transformed.c. */
#include "pixels/image.h"

#include <math.h>

static bool is_plain(const se_sprite *sprite)
{
	return !(se_sprite_is_transformed(sprite) | (uintptr_t)sprite->palette |
		 (sprite->blend > SE_BLEND_COPY));
}

static float sort_key(se_order order, const se_sprite *sprite)
{
	const se_image *image = sprite->image;
	se_pivot pivot = sprite->pivot % SE_PIVOT_KINDS;
	float below;

	if (order != SE_SORT_FEET)
		return sprite->z;
	if (pivot == SE_PIVOT_FEET || (pivot == SE_PIVOT_IMAGE && image->has_pivot))
		return sprite->y + sprite->z;
	below = (float)image->y.frame * (1 + sprite->scale.y_less_one);
	return sprite->y + sprite->z +
	       (pivot == SE_PIVOT_CENTRE ? fabsf(below) / 2 : MAX(below, 0));
}

struct se_matrix se_sprite_matrix(const se_sprite *sprite, double snap_x, double snap_y)
{
	se_point pivot =
		se_image_pivot(sprite->image, sprite->pivot % SE_PIVOT_KINDS, sprite->flip);
	struct se_matrix matrix = se_matrix_of(sprite->scale, sprite->shear, sprite->angle);

	/* A pivot between pixels keeps its fraction, as it does when there is no transform. */
	se_matrix_pin(&matrix, pivot.x, pivot.y,
		      (double)se_snap(snap_x, sprite->x) + (pivot.x - floorf(pivot.x)),
		      (double)se_snap(snap_y, sprite->y) + (pivot.y - floorf(pivot.y)));
	return matrix;
}

static __attribute__((noinline)) void draw_any(se_engine *se, const se_sprite *sprite)
{
	struct se_matrix matrix = se_sprite_matrix(sprite, se->view.snap_x, se->view.snap_y);

	se_draw_transformed(se, sprite, &matrix, sort_key(se->view.order, sprite));
}

static inline void draw_plain(se_engine *se, const se_sprite *sprite)
{
	const struct se_view *view = &se->view;
	const se_image *image = sprite->image;
	struct se_draw_list *list = &se->list;
	unsigned int pivot = sprite->pivot % SE_PIVOT_KINDS, flip = sprite->flip % 4;
	int64_t x = se_snap(view->snap_x, sprite->x) + image->x.corner[pivot][flip & SE_FLIP_X];
	int64_t y = se_snap(view->snap_y, sprite->y) + image->y.corner[pivot][flip >> 1];
	size_t at = list->sprites.count;

	if (x >= view->clip.right || y >= view->clip.bottom ||
	    x + image->x.size <= view->clip.left || y + image->y.size <= view->clip.top)
		return;
	if (at == list->sprites.capacity && !se_list_grow(se))
		return;

	list->sprites.items[at] = (struct se_listed_sprite){
		.record = {
			.x = (int16_t)x,
			.y = (int16_t)y,
			.width = image->x.size,
			.height = image->y.size,
			.source = image->texture->source,
			.tint = se_tint_word(sprite->tint, sprite->fade),
			.flags = flip | DRM_SPRITEENGINE_SPRITE_BLEND(sprite->blend),
		},
		.id = sprite->id,
		.pinned = sprite->pinned,
	};
	list->sprites.count = at + 1;
	if (view->order)
		list->keys.items[at] = sort_key(view->order, sprite);
}

void se_draw_sprites(se_engine *se, const se_sprite *sprites, size_t count)
{
	if (!se)
		return;
	for (const se_sprite *sprite = sprites; count--; sprite++) {
		const se_image *image = sprite->image;

		if (!image)
			continue;
		if (image->ordinary && image->asset.se == se && is_plain(sprite))
			draw_plain(se, sprite);
		else
			draw_any(se, sprite);
	}
}
