/* SPDX-License-Identifier: MIT */
/* Any sprite: turned, scaled, recoloured, from a canvas, or too large for one record. */
#include "draw/affine.h"
#include "pixels/copies.h"
#include "pixels/image.h"

#include <math.h>

#define MAX_SIDE DRM_SPRITEENGINE_MAX_SPRITE

struct placed_texture {
	struct se_texture *texture;
	unsigned int flip;
	struct se_matrix to_target; /* from its pixels, once flipped */
};

static void draw_piece(se_engine *se, const struct se_piece *piece)
{
	const struct se_matrix *to_target = &piece->to_target;
	struct se_bounds clip = se->view.clip, ink = piece->ink, box;
	struct drm_spriteengine_sprite *record;
	double x, y;

	if (!se_matrix_only_moves(to_target)) {
		box = se_pixels_within(
			se_matrix_extent(to_target,
					 (struct se_extent){ 0, 0, piece->width, piece->height }),
			clip);
		if (!se_bounds_empty(box))
			se_piece_draw_affine(se, piece, box);
		return;
	}
	x = ceil(to_target->x0 - 0.5);
	y = ceil(to_target->y0 - 0.5);
	if (!(x + ink.left < clip.right && y + ink.top < clip.bottom && x + ink.right > clip.left &&
	      y + ink.bottom > clip.top))
		return;
	record = se_stamp_push(se, &piece->stamp, (int)x + ink.left, (int)y + ink.top);
	if (record)
		se_list_charge(&se->list, record, piece->stamp.sprite.needs);
}

/* Where a matrix repeats each pixel the same number of times both ways, a larger copy does that. */
static void use_zoom(struct placed_texture *placed)
{
	struct se_matrix *m = &placed->to_target;
	double scale = fabs(m->xx + m->xy);
	bool upright = m->xy == 0 && m->yx == 0, sideways = m->xx == 0 && m->yy == 0;
	struct se_texture *zoomed;
	int zoom;

	if (!(scale >= 2 && scale <= SE_MOST_ZOOM) || !(upright || sideways) ||
	    scale != fabs(m->yx + m->yy))
		return;
	zoom = (int)scale;
	/* Only a power of two has exact steps, and so the same pixels where an edge ties. */
	if (zoom != scale || (!powerof2(zoom) && (m->x0 != floor(m->x0) || m->y0 != floor(m->y0))))
		return;
	zoomed = se_texture_zoomed(placed->texture, zoom);
	if (!zoomed)
		return;
	placed->texture = zoomed;
	*m = (struct se_matrix){ m->xx / zoom, m->xy / zoom, m->x0,
				 m->yx / zoom, m->yy / zoom, m->y0 };
}

/* Where a matrix only mirrors and turns by right angles, flips do it at 16 times the speed. */
static void use_flips(struct placed_texture *placed)
{
	struct se_matrix m = placed->to_target;
	bool upright = m.xy == 0 && m.yx == 0 && fabs(m.xx) == 1 && fabs(m.yy) == 1;
	bool sideways = m.xx == 0 && m.yy == 0 && fabs(m.xy) == 1 && fabs(m.yx) == 1;
	bool backwards = m.xx + m.xy < 0, upside_down = m.yx + m.yy < 0;

	if (!(upright || sideways) || se_matrix_only_moves(&m) || m.x0 != floor(m.x0) ||
	    m.y0 != floor(m.y0) || (sideways && !se_texture_on_its_side(placed->texture)))
		return;
	if (sideways) {
		placed->texture = placed->texture->on_its_side;
		placed->flip = (placed->flip & SE_FLIP_X ? SE_FLIP_Y : 0) |
			       (placed->flip & SE_FLIP_Y ? SE_FLIP_X : 0);
	}
	placed->flip ^= (backwards ? SE_FLIP_X : 0) | (upside_down ? SE_FLIP_Y : 0);
	placed->to_target = (struct se_matrix){
		.xx = 1,
		.yy = 1,
		.x0 = m.x0 - (backwards ? placed->texture->whole.width : 0),
		.y0 = m.y0 - (upside_down ? placed->texture->whole.height : 0),
	};
}

static bool can_draw(se_engine *se, const se_sprite *sprite)
{
	const struct se_texture *texture = sprite->image->texture;

	if (!se_usable(se) || !se_blend_ok(se, sprite->blend))
		return false;
	if (texture->asset.se != se || (sprite->palette && sprite->palette->asset.se != se))
		return se_fail(se, "se_draw: the image or palette belongs to another engine");
	return texture->picture != se->view.canvas ||
	       se_fail(se, "se_draw: a canvas cannot be drawn into itself");
}

static const struct se_cutout *shown_part(const se_engine *se, const se_sprite *sprite,
					  const struct se_texture *texture)
{
	return se_list_keeps_margins(&se->list, sprite) ? &texture->whole : &texture->ink;
}

/* Leaves the source at the texture's corner, and the size to be filled in. */
static bool make_stamp(se_engine *se, const se_sprite *sprite, struct se_texture *texture,
		       unsigned int flip, float key, struct se_stamp *stamp)
{
	struct se_listed_sprite *listed = &stamp->sprite;

	*listed = (struct se_listed_sprite){
		.record.source = texture->source,
		.record.tint = se_tint_word(sprite->tint, sprite->fade),
		.record.flags = flip | DRM_SPRITEENGINE_SPRITE_BLEND(sprite->blend),
		.id = sprite->id,
		.pinned = sprite->pinned,
	};
	stamp->first_record = se->list.sprites.count;
	stamp->key = key;
	if (sprite->palette) {
		if (!se_texture_recoloured(texture, sprite->palette, sprite->colour_base,
					   &listed->record.source))
			return false;
		listed->needs = sprite->palette->run.table;
		listed->unused_colours = 255 - texture->highest_index;
	} else if (sprite->image->ordinary_in != se && texture->picture->canvas.buffer.handle) {
		listed->needs = SE_NEEDS_CANVAS | texture->picture->canvas.buffer.handle;
	}
	return true;
}

/* Only a texture that is a single piece has ink that is less than the whole. */
static void draw_pieces(se_engine *se, struct se_piece *piece, const struct placed_texture *placed,
			const struct se_cutout *shown)
{
	struct drm_spriteengine_sprite *record = &piece->stamp.sprite.record;
	struct drm_spriteengine_source source = record->source;
	int width = placed->texture->whole.width, height = placed->texture->whole.height;
	bool flip_x = placed->flip & SE_FLIP_X, flip_y = placed->flip & SE_FLIP_Y;
	int left = shown->left[flip_x], top = shown->top[flip_y];

	piece->ink_radius = shown->radius / 65536.0;
	for (int y = 0; y < height; y += MAX_SIDE) {
		for (int x = 0; x < width; x += MAX_SIDE) {
			piece->width = MIN(width - x, MAX_SIDE);
			piece->height = MIN(height - y, MAX_SIDE);
			record->width = MIN(shown->width, piece->width);
			record->height = MIN(shown->height, piece->height);
			record->source = source;
			se_source_move(&record->source, x + shown->left[0], y + shown->top[0]);
			piece->ink = (struct se_bounds){ left, top, left + record->width,
							 top + record->height };
			piece->to_target = placed->to_target;
			se_matrix_pin(&piece->to_target, flip_x ? x + piece->width - width : -x,
				      flip_y ? y + piece->height - height : -y,
				      placed->to_target.x0, placed->to_target.y0);
			draw_piece(se, piece);
		}
	}
}

void se_draw_transformed(se_engine *se, const se_sprite *sprite, const struct se_matrix *matrix,
			 float key)
{
	const se_image *image = sprite->image;
	struct placed_texture placed = { image->texture, sprite->flip % 4, *matrix };
	struct drm_spriteengine_source unused;
	struct se_piece piece;

	if (!can_draw(se, sprite))
		return;
	se_matrix_pin(&placed.to_target, -se_axis_start(&image->x, sprite->flip & SE_FLIP_X),
		      -se_axis_start(&image->y, sprite->flip & SE_FLIP_Y), matrix->x0, matrix->y0);
	/* A palette that does not suit is reported for the game's own image, not for a copy. */
	if (sprite->palette &&
	    !se_texture_recoloured(image->texture, sprite->palette, sprite->colour_base, &unused))
		return;
	use_zoom(&placed);
	use_flips(&placed);
	if (make_stamp(se, sprite, placed.texture, placed.flip, key, &piece.stamp))
		draw_pieces(se, &piece, &placed, shown_part(se, sprite, placed.texture));
}

void se_draw_turned(se_engine *se, const se_sprite *sprite, struct se_turn *turn, float key)
{
	const se_image *image = sprite->image;
	const struct se_cutout *shown = shown_part(se, sprite, image->texture);
	bool flip_x = sprite->flip & SE_FLIP_X, flip_y = sprite->flip & SE_FLIP_Y;
	se_rect ink = { se_axis_start(&image->x, flip_x) + shown->left[flip_x],
			se_axis_start(&image->y, flip_y) + shown->top[flip_y], shown->width,
			shown->height };
	int x = (int)SE_CLAMP(se_snap(se->view.snap_x, sprite->x), INT16_MIN, INT16_MAX);
	int y = (int)SE_CLAMP(se_snap(se->view.snap_y, sprite->y), INT16_MIN, INT16_MAX);
	struct se_bounds box = se_bounds_overlap(
		se_bounds_moved(se_turn_covers(turn, ink, shown->radius), x, y), se->view.clip);
	struct se_stamp stamp;
	struct drm_spriteengine_sprite *record = &stamp.sprite.record;

	if (!can_draw(se, sprite) ||
	    !make_stamp(se, sprite, image->texture, sprite->flip % 4, key, &stamp))
		return;
	record->width = shown->width;
	record->height = shown->height;
	se_source_move(&record->source, shown->left[0], shown->top[0]);
	se_sampler_move(&turn->sampler, box.left - x, box.top - y);
	se_sampler_crop(&turn->sampler, ink.x, ink.y);
	se_stamp_sample(se, &stamp, box, &turn->sampler);
}
