/* SPDX-License-Identifier: MIT */
/* Places bodies with the arithmetic that drawing uses, so that they cover the same pixels. */
#include "collide/shape.h"
#include "tiles/tiles.h"

#include <math.h>

static int within_world(int64_t position)
{
	return (int)SE_CLAMP(position, -SE_WORLD_REACH, SE_WORLD_REACH);
}

static int64_t world_pixel(double position)
{
	return se_snap(se_snap_origin(0), position);
}

struct se_bounds se_world_pixels_within(struct se_extent extent)
{
	struct se_bounds bounds = se_pixels_within(extent, SE_WHOLE_WORLD);

	return se_bounds_empty(bounds) ? (struct se_bounds){ 0 } : bounds;
}

static void place(struct se_shape *shape, int64_t x, int64_t y, int width, int height)
{
	if (x >= -SE_WORLD_REACH && y >= -SE_WORLD_REACH && x <= SE_WORLD_REACH - width &&
	    y <= SE_WORLD_REACH - height)
		shape->bounds =
			(struct se_bounds){ (int)x, (int)y, (int)x + width, (int)y + height };
}

static void place_mask(struct se_shape *shape, int64_t x, int64_t y)
{
	place(shape, x, y, shape->mask->width, shape->mask->height);
}

/* The sampler starts at this pixel. */
static struct se_matrix matrix_of_card(struct drm_spriteengine_transform card, double x, double y)
{
	const double unit = 1.0 / 65536;
	struct se_matrix to_source = { .xx = card.du_dx * unit,
				       .xy = card.du_dy * unit,
				       .yx = card.dv_dx * unit,
				       .yy = card.dv_dy * unit };

	se_matrix_pin(&to_source, x, y, card.u * unit, card.v * unit);
	return to_source;
}

/* Takes on the card's rounding, where the card would draw it from one record. */
static struct se_matrix sampler_of(struct se_matrix to_source, struct se_bounds box)
{
	if (se_box_fits_record(box, se_matrix_samples(&to_source, box)))
		return matrix_of_card(se_matrix_sampler(&to_source, box.left, box.top), box.left,
				      box.top);
	se_matrix_pin(&to_source, -0.5, -0.5, to_source.x0, to_source.y0);
	return to_source;
}

static void place_through(const struct se_texture *texture, const struct se_matrix *to_world,
			  struct se_shape *shape)
{
	struct se_extent whole = { 0, 0, shape->mask->width, shape->mask->height };
	struct se_bounds box = se_world_pixels_within(se_matrix_extent(to_world, whole));
	struct se_matrix to_source;

	if (!se_matrix_invert(to_world, &to_source))
		return;
	if (MAX(box.right - box.left, box.bottom - box.top) > SE_MAX_BODY_SIDE) {
		se_fail(texture->asset.se,
			"%s: transformed, it is over %d pixels a side and cannot collide",
			se_picture_name(texture->picture), SE_MAX_BODY_SIDE);
		return;
	}
	shape->bounds = box;
	shape->affine = true;
	shape->sampler = sampler_of(to_source, box);
}

static void place_turned(const se_sprite *sprite, struct se_turn turn, struct se_shape *shape)
{
	se_rect part = { se_axis_start(&sprite->image->x, sprite->flip & SE_FLIP_X),
			 se_axis_start(&sprite->image->y, sprite->flip & SE_FLIP_Y),
			 shape->mask->width, shape->mask->height };
	se_rect box = se_rect_of(se_turn_covers(&turn, part, INT32_MAX));
	int64_t x = world_pixel(sprite->x), y = world_pixel(sprite->y);

	place(shape, x + box.x, y + box.y, box.width, box.height);
	se_sampler_crop(&turn.sampler, part.x, part.y);
	shape->affine = true;
	shape->sampler = matrix_of_card(turn.sampler, (double)x, (double)y);
}

static void place_transformed(const se_sprite *sprite, struct se_shape *shape)
{
	const se_image *image = sprite->image;
	struct se_matrix to_world = se_sprite_matrix(sprite, se_snap_origin(0), se_snap_origin(0));

	se_matrix_pin(&to_world, -se_axis_start(&image->x, sprite->flip & SE_FLIP_X),
		      -se_axis_start(&image->y, sprite->flip & SE_FLIP_Y), to_world.x0,
		      to_world.y0);
	place_through(image->texture, &to_world, shape);
}

static void clear(struct se_shape *shape)
{
	memset(shape, 0, offsetof(struct se_shape, sampler));
}

bool se_body_is_own(se_engine *se, const struct se_asset *asset)
{
	return asset->se == se || se_fail(se, "a body's image or layer belongs to another engine");
}

void se_shape_of_sprite(se_engine *se, const se_sprite *sprite, struct se_shape *shape)
{
	const se_image *image = sprite->image;
	unsigned int pivot = sprite->pivot % SE_PIVOT_KINDS, flip = sprite->flip % 4;
	struct se_turn turn;

	clear(shape);
	if (!image || !se_body_is_own(se, &image->asset))
		return;
	shape->mask = se_mask_of(image->texture);
	shape->flip = flip;
	if (!shape->mask)
		return;
	shape->owner = &shape->mask->asset;
	if (!se_sprite_is_transformed(sprite))
		place_mask(shape, world_pixel(sprite->x) + image->x.corner[pivot][flip & SE_FLIP_X],
			   world_pixel(sprite->y) + image->y.corner[pivot][flip >> 1]);
	else if (se_turn_of(sprite, &turn))
		place_turned(sprite, turn, shape);
	else
		place_transformed(sprite, shape);
}

void se_shape_of_texture(struct se_texture *texture, const struct se_matrix *m,
			 struct se_shape *shape)
{
	struct se_extent covered;

	clear(shape);
	shape->mask = se_mask_of(texture);
	if (!shape->mask)
		return;
	if (!se_matrix_only_flips(m)) {
		place_through(texture, m, shape);
		return;
	}
	covered = se_matrix_extent(
		m, (struct se_extent){ 0, 0, shape->mask->width, shape->mask->height });
	shape->flip = (m->xx < 0 ? SE_FLIP_X : 0) | (m->yy < 0 ? SE_FLIP_Y : 0);
	place_mask(shape, world_pixel(floor(covered.left + 0.5)),
		   world_pixel(floor(covered.top + 0.5)));
}

/* Unlike se_snap(), this keeps the side of a position that is too far away. */
static int64_t box_pixel(float position)
{
	return world_pixel(SE_CLAMP(position, -0x1p33f, 0x1p33f));
}

static void place_box(se_box box, struct se_shape *shape)
{
	int64_t left = box_pixel(box.x), top = box_pixel(box.y);
	struct se_bounds bounds = {
		within_world(left),
		within_world(top),
		within_world(left + box_pixel(box.width)),
		within_world(top + box_pixel(box.height)),
	};

	if (!isnan(box.x + box.y + box.width + box.height) && !se_bounds_empty(bounds))
		shape->bounds = bounds;
}

static void place_layer(se_engine *se, const se_layer *layer, const se_layer_style *style,
			struct se_shape *shape)
{
	struct se_matrix to_world = se_matrix_of(style->scale, style->shear, style->angle);
	struct se_extent whole = { 0, 0, layer->columns * layer->tileset->tile_width,
				   layer->rows * layer->tileset->tile_height };

	if (style->lines || style->line_scroll) {
		se_fail(se,
			"a layer with lines or line_scroll depends on the view and cannot collide");
		return;
	}
	se_matrix_pin(&to_world, style->pivot.x, style->pivot.y, (double)world_pixel(style->x),
		      (double)world_pixel(style->y));
	shape->affine = !se_matrix_only_moves(&to_world);
	if (!shape->affine) {
		/* It is drawn with a whole scroll. */
		to_world.x0 = -(double)world_pixel(-to_world.x0);
		to_world.y0 = -(double)world_pixel(-to_world.y0);
	}
	if (!se_matrix_invert(&to_world, &shape->sampler))
		return;
	se_matrix_pin(&shape->sampler, -0.5, -0.5, shape->sampler.x0, shape->sampler.y0);

	shape->layer = layer;
	shape->owner = &layer->asset;
	shape->wrap_x = style->wrap_x;
	shape->wrap_y = style->wrap_y;
	shape->bounds = style->wrap_x || style->wrap_y
				? SE_WHOLE_WORLD
				: se_world_pixels_within(se_matrix_extent(&to_world, whole));
}

void se_shape_of_body(se_engine *se, const se_body *body, struct se_shape *shape)
{
	static const se_layer_style plain;

	clear(shape);
	if (body->sprite.image)
		se_shape_of_sprite(se, &body->sprite, shape);
	else if (body->map_layer)
		se_shape_of_map_layer(se, body->map_layer, shape);
	else if (!body->layer)
		place_box(body->box, shape);
	else if (se_body_is_own(se, &body->layer->asset))
		place_layer(se, body->layer, body->style ? body->style : &plain, shape);
}
