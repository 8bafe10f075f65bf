/* SPDX-License-Identifier: MIT */
#include "draw/affine.h"

#include <math.h>

/* A box at least this wide, and this many times the size of the ink, is drawn in strips. */
#define STRIP_ROWS 8
#define LEAST_STRIP_WIDTH 24
#define WASTEFUL 2.2

struct sampling {
	const struct se_piece *piece;
	struct se_matrix to_source;
	struct se_bounds inked; /* in the target */
};

struct drm_spriteengine_sprite *se_stamp_push(se_engine *se, const struct se_stamp *stamp, int x,
					      int y)
{
	struct se_listed_sprite *sprite = se_list_add_sprite(se, stamp->key);

	if (!sprite)
		return NULL;
	*sprite = stamp->sprite;
	sprite->with_previous = se->list.sprites.count - 1 > stamp->first_record;
	sprite->record.x = (int16_t)x;
	sprite->record.y = (int16_t)y;
	return &sprite->record;
}

/* The sampler is that of the whole box, so cutting a part out changes no pixel. */
static void push_part(se_engine *se, const struct se_stamp *stamp, struct se_bounds box,
		      const struct drm_spriteengine_transform *sampler, struct se_bounds part)
{
	struct se_draw_list *list = &se->list;
	struct drm_spriteengine_transform *moved;
	struct drm_spriteengine_sprite *record;

	if (se_bounds_empty(part))
		return;
	moved = SE_ARRAY_PUSH(list->transforms);
	if (!moved) {
		se_fail_memory(se);
		return;
	}
	*moved = *sampler;
	se_sampler_move(moved, part.left - box.left, part.top - box.top);
	record = se_stamp_push(se, stamp, part.left, part.top);
	if (!record)
		return;
	record->flags |= DRM_SPRITEENGINE_SPRITE_AFFINE;
	record->box_width = part.right - part.left;
	record->box_height = part.bottom - part.top;
	record->transform = list->transforms.count - 1;
	se_list_charge(list, record, stamp->sprite.needs);
}

/* Narrows a strip to the columns x where start + across x + down y can be within these texels. */
static void narrow(struct se_bounds *strip, double start, double across, double down, int texels)
{
	double top = start + down * strip->top, bottom = start + down * (strip->bottom - 1);
	double from = -MAX(top, bottom) / across,
	       to = (texels * 65536.0 - MIN(top, bottom)) / across;

	if (across == 0)
		return;
	strip->left = (int)SE_CLAMP(ceil(MIN(from, to)), strip->left, strip->right);
	strip->right = (int)SE_CLAMP(floor(MAX(from, to)) + 1, strip->left, strip->right);
}

static bool is_wasteful(const struct drm_spriteengine_sprite *ink, int width, int height,
			const struct drm_spriteengine_transform *s)
{
	return width >= LEAST_STRIP_WIDTH && height > STRIP_ROWS &&
	       fabs((double)s->du_dx * s->dv_dy - (double)s->du_dy * s->dv_dx) * width * height >
		       WASTEFUL * 0x1p32 * ink->width * ink->height;
}

void se_stamp_sample(se_engine *se, const struct se_stamp *stamp, struct se_bounds box,
		     const struct drm_spriteengine_transform *sampler)
{
	const struct drm_spriteengine_sprite *ink = &stamp->sprite.record;
	int width = box.right - box.left, height = box.bottom - box.top;

	if (!is_wasteful(ink, width, height, sampler)) {
		push_part(se, stamp, box, sampler, box);
		return;
	}
	for (int top = 0; top < height; top += STRIP_ROWS) {
		struct se_bounds strip = { 0, top, width, MIN(top + STRIP_ROWS, height) };

		narrow(&strip, sampler->u, sampler->du_dx, sampler->du_dy, ink->width);
		narrow(&strip, sampler->v, sampler->dv_dx, sampler->dv_dy, ink->height);
		push_part(se, stamp, box, sampler, se_bounds_moved(strip, box.left, box.top));
	}
}

/* Rounding starts from the corner of the whole box, so that the ink changes no pixel. */
static void push_box(se_engine *se, const struct sampling *s, struct se_bounds box)
{
	struct drm_spriteengine_transform sampler =
		se_matrix_sampler(&s->to_source, box.left, box.top);
	struct se_bounds inked = se_bounds_overlap(box, s->inked);

	se_sampler_move(&sampler, inked.left - box.left, inked.top - box.top);
	se_sampler_crop(&sampler, s->piece->ink.left, s->piece->ink.top);
	se_stamp_sample(se, &s->piece->stamp, inked, &sampler);
}

/* Halves the box until the card can take it, leaving out the parts that show nothing. */
static void cover_box(se_engine *se, const struct sampling *s, struct se_bounds whole)
{
	struct se_bounds waiting[24]; /* a target's sides can each be halved 11 times */
	int count = 0;

	waiting[count++] = whole;
	while (count) {
		struct se_bounds box = waiting[--count], rest = box;
		struct se_extent source = se_matrix_samples(&s->to_source, box);
		int width = box.right - box.left, height = box.bottom - box.top;

		if (!(source.right >= 0 && source.bottom >= 0 && source.left < s->piece->width &&
		      source.top < s->piece->height))
			continue;
		if (se_box_fits_record(box, source)) {
			push_box(se, s, box);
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

/* The most that a u + b v can be, within both a rectangle and a circle round the origin. */
static double reach(double a, double b, double most_u, double most_v, double radius)
{
	double in_rectangle = fabs(a) * most_u + fabs(b) * most_v;
	double in_circle = radius * sqrt(a * a + b * b);

	return MIN(in_rectangle, in_circle);
}

static struct se_extent ink_in_target(const struct se_piece *piece)
{
	const struct se_matrix *m = &piece->to_target;
	struct se_bounds ink = piece->ink;
	double u = (ink.left + ink.right) / 2.0, v = (ink.top + ink.bottom) / 2.0;
	double width = u - ink.left + SE_DRIFT, height = v - ink.top + SE_DRIFT;
	double radius = piece->ink_radius + SE_DRIFT;
	double x = m->xx * u + m->xy * v + m->x0, y = m->yx * u + m->yy * v + m->y0;
	double across = reach(m->xx, m->xy, width, height, radius);
	double down = reach(m->yx, m->yy, width, height, radius);

	return (struct se_extent){ x - across, y - down, x + across, y + down };
}

void se_piece_draw_affine(se_engine *se, const struct se_piece *piece, struct se_bounds box)
{
	struct sampling s;

	if (!se_matrix_invert(&piece->to_target, &s.to_source))
		return;
	s.piece = piece;
	s.inked = se_pixels_within(ink_in_target(piece), box);
	if (!se_bounds_empty(s.inked))
		cover_box(se, &s, box);
}
