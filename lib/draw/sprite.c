/* SPDX-License-Identifier: MIT */
/* Hands sprites to the draw list. The plain ones take a short path here; see transformed.c. */
#include "pixels/image.h"

#include <math.h>

#define INLINE static inline __attribute__((always_inline))
#define OUT_OF_LINE static __attribute__((noinline))

INLINE float sort_key(se_order order, const se_sprite *sprite)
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

/* Spares a sprite that is far from the view the cost of its matrix. */
static bool is_out_of_reach(const struct se_view *view, const se_sprite *sprite)
{
	const se_image *image = sprite->image;
	int64_t x = se_snap(view->snap_x, sprite->x), y = se_snap(view->snap_y, sprite->y);
	int64_t away = MAX(MAX(view->clip.left - x, x - view->clip.right),
			   MAX(view->clip.top - y, y - view->clip.bottom));
	float across, down;

	if (away <= 0)
		return false;
	across = (image->x.frame + fabsf(image->x.pivot)) * fabsf(1 + sprite->scale.x_less_one);
	down = (image->y.frame + fabsf(image->y.pivot)) * fabsf(1 + sprite->scale.y_less_one);
	return (float)away >
	       2 + across * (1 + fabsf(sprite->shear.y)) + down * (1 + fabsf(sprite->shear.x));
}

OUT_OF_LINE void draw_any(se_engine *se, const se_sprite *sprite)
{
	struct se_matrix matrix;
	struct se_turn turn;

	if (is_out_of_reach(&se->view, sprite))
		return;
	if (se_turn_of(sprite, &turn)) {
		se_draw_turned(se, sprite, &turn, sort_key(se->view.order, sprite));
		return;
	}
	matrix = se_sprite_matrix(sprite, se->view.snap_x, se->view.snap_y);
	se_draw_transformed(se, sprite, &matrix, sort_key(se->view.order, sprite));
}

/* Whether list_plain() can take a sprite that has no transform. */
INLINE bool fits_short_path(const se_engine *se, const se_sprite *sprite)
{
	return sprite->image->ordinary_in == se && sprite->blend <= SE_BLEND_COPY &&
	       se->list.sprites.count < se->list.sprites.capacity;
}

/* Returns the sprite in the list, or NULL if it is out of view. */
INLINE struct se_listed_sprite *list_plain(se_engine *se, const se_sprite *sprite,
					   const struct se_cutout *shown)
{
	const struct se_view *view = &se->view;
	const se_image *image = sprite->image;
	size_t pivot = sprite->pivot % SE_PIVOT_KINDS, flip = sprite->flip % 4;
	size_t flip_x = flip & SE_FLIP_X, flip_y = flip >> 1, at = se->list.sprites.count;
	int64_t x = se_snap(view->snap_x, sprite->x) + image->x.corner[pivot][flip_x] +
		    shown->left[flip_x];
	int64_t y = se_snap(view->snap_y, sprite->y) + image->y.corner[pivot][flip_y] +
		    shown->top[flip_y];
	se_order order = view->order;
	struct se_listed_sprite *listed;

	if (x >= view->clip.right || y >= view->clip.bottom ||
	    x + shown->width <= view->clip.left || y + shown->height <= view->clip.top)
		return NULL;

	listed = &se->list.sprites.items[at];
	__builtin_prefetch((char *)listed + SE_PREFETCH_BYTES, 1);
	/* Its place in VRAM may be in the cache of a far core, which simulated the card. */
	__builtin_prefetch(se->list.next_records + at, 1);
	se->list.sprites.count = at + 1;
	se->list.run_cost += shown->cost;
	*listed = (struct se_listed_sprite){
		.record = {
			.x = (int16_t)x,
			.y = (int16_t)y,
			.width = shown->width,
			.height = shown->height,
			.source = shown->source,
			.tint = se_tint_word(sprite->tint, sprite->fade),
			.flags = flip | DRM_SPRITEENGINE_SPRITE_BLEND(sprite->blend),
		},
		.id = sprite->id,
		.pinned = sprite->pinned,
	};
	if (order)
		se->list.keys.items[at] = sort_key(order, sprite);
	return listed;
}

OUT_OF_LINE void draw_recoloured(se_engine *se, const se_sprite *sprite)
{
	struct se_texture *texture = sprite->image->texture;
	const se_palette *palette = sprite->palette;
	struct se_cutout shown = texture->whole;
	struct se_listed_sprite *listed;

	if (palette->asset.se != se || !se_usable(se)) {
		draw_any(se, sprite);
		return;
	}
	if (!se_texture_recoloured(texture, palette, sprite->colour_base, &shown.source))
		return;
	listed = list_plain(se, sprite, &shown);
	if (!listed)
		return;
	listed->needs = palette->run.table;
	listed->unused_colours = 255 - texture->highest_index;
	if (listed->needs)
		se->list.run_cost |= SE_IRREGULAR;
}

void se_draw_sprites(se_engine *se, const se_sprite *sprites, size_t count)
{
	if (!se)
		return;
	for (const se_sprite *sprite = sprites; count--; sprite++) {
		if (!sprite->image)
			continue;
		if (se_sprite_is_transformed(sprite) || !fits_short_path(se, sprite))
			draw_any(se, sprite);
		else if (sprite->palette)
			draw_recoloured(se, sprite);
		else
			list_plain(se, sprite,
				   se_list_keeps_margins(&se->list, sprite)
					   ? &sprite->image->texture->whole
					   : &sprite->image->texture->ink);
	}
}

INLINE se_sprite unpack(const se_image *image, float x, float y, float z, float fade,
			se_colour tint, uint32_t id, uint32_t options)
{
	return (se_sprite){ image,
			    x,
			    y,
			    z,
			    id,
			    .fade = fade,
			    .tint = tint,
			    .flip = options,
			    .blend = options >> 8,
			    .pivot = options >> 16,
			    .pinned = options >> 24 & 1 };
}

OUT_OF_LINE void draw_unpacked(se_engine *se, const se_image *image, float x, float y, float z,
			       float fade, se_colour tint, uint32_t id, uint32_t options)
{
	se_sprite sprite = unpack(image, x, y, z, fade, tint, id, options);

	se_draw_sprites(se, &sprite, 1);
}

/* Nothing here takes the descriptor's address out of line, so it stays in registers. */
INLINE void draw_in_registers(se_engine *se, const se_image *image, float x, float y, float z,
			      float fade, se_colour tint, uint32_t id, uint32_t options)
{
	se_sprite sprite = unpack(image, x, y, z, fade, tint, id, options);

	if (fits_short_path(se, &sprite) && sprite.blend != SE_BLEND_COPY)
		list_plain(se, &sprite, &image->texture->ink);
	else
		draw_unpacked(se, image, x, y, z, fade, tint, id, options);
}

OUT_OF_LINE void draw_with_options(se_engine *se, const se_image *image, float x, float y, float z,
				   float fade, se_colour tint, uint32_t id, uint32_t options)
{
	draw_in_registers(se, image, x, y, z, fade, tint, id, options);
}

/* The compiler makes a shorter copy of the path for each set of constants. */
INLINE void draw_plain(se_engine *se, const se_image *image, float x, float y, float z, float fade,
		       se_colour tint, uint32_t id, uint32_t options)
{
	if (!se || !image)
		return;
	if (options || se_bits_of(fade) || se->view.order)
		draw_with_options(se, image, x, y, z, fade, tint, id, options);
	else
		draw_in_registers(se, image, x, y, 0, 0, tint, id, 0);
}

void se_draw_plain(se_engine *se, const se_image *image, float x, float y, float z, float fade,
		   se_colour tint, uint32_t id, uint32_t options)
{
	draw_plain(se, image, x, y, z, fade, tint, id, options);
}

void se_draw_bare(se_engine *se, const se_image *image, float x, float y)
{
	draw_plain(se, image, x, y, 0, 0, 0, 0, 0);
}
