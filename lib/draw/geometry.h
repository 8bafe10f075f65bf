/* SPDX-License-Identifier: MIT */
/* Rectangles, matrices, and rounding to pixels. */
#ifndef SE_GEOMETRY_H
#define SE_GEOMETRY_H

#include "core/array.h"

#include <math.h>
#include <spriteengine.h>
#include <spriteengine_drm.h>
#include <string.h>

/* Right and bottom are just outside. */
struct se_bounds {
	int left, top, right, bottom;
};

static inline struct se_bounds se_bounds_of(se_rect rect)
{
	return (struct se_bounds){
		rect.x, rect.y, (int)SE_CLAMP((int64_t)rect.x + rect.width, rect.x, INT32_MAX),
		(int)SE_CLAMP((int64_t)rect.y + rect.height, rect.y, INT32_MAX)
	};
}

static inline bool se_bounds_empty(struct se_bounds bounds)
{
	return bounds.left >= bounds.right || bounds.top >= bounds.bottom;
}

static inline struct se_bounds se_bounds_overlap(struct se_bounds a, struct se_bounds b)
{
	return (struct se_bounds){ MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
				   MIN(a.bottom, b.bottom) };
}

static inline struct se_bounds se_bounds_moved(struct se_bounds bounds, int x, int y)
{
	return (struct se_bounds){ bounds.left + x, bounds.top + y, bounds.right + x,
				   bounds.bottom + y };
}

static inline se_rect se_rect_of(struct se_bounds bounds)
{
	return (se_rect){ bounds.left, bounds.top, bounds.right - bounds.left,
			  bounds.bottom - bounds.top };
}

/* One with no width counts for nothing. */
static inline se_rect se_rect_union(se_rect a, se_rect b)
{
	if (!a.width || !b.width)
		return a.width ? a : b;
	return se_rect_of((struct se_bounds){ MIN(a.x, b.x), MIN(a.y, b.y),
					      MAX(a.x + a.width, b.x + b.width),
					      MAX(a.y + a.height, b.y + b.height) });
}

/*
 * Rounding happens after the camera is subtracted, so a sprite that the camera follows keeps its
 * pixel. It turns at 31/64, where no one centres a sprite, so that float error cannot tip it.
 *
 * Adding the magic number leaves a sum in fixed point in the low bits of the double. That rounds
 * with one addition, which matters under emulation, and sends NaN and infinity far off screen.
 */
#define SE_SNAP_MAGIC 0x1.8p36
#define SE_SNAP_MAGIC_BITS 0x4238000000000000u

static inline double se_snap_origin(double origin)
{
	return origin + 33.0 / 64 + SE_SNAP_MAGIC;
}

/* The pixel for origin + position. */
static inline int64_t se_snap(double snap_origin, double position)
{
	double sum = snap_origin + position;
	uint64_t bits;

	memcpy(&bits, &sum, sizeof(bits));
	return (int64_t)(bits - SE_SNAP_MAGIC_BITS) >> 16;
}

/* Maps (x, y) to (xx x + xy y + x0, yx x + yy y + y0). */
struct se_matrix {
	double xx, xy, x0;
	double yx, yy, y0;
};

/* Scales, shears and turns about the origin. */
struct se_matrix se_matrix_of(se_factors scale, se_point shear, float degrees);

/* Moves it so that the point (from_x, from_y) lands on (to_x, to_y). */
static inline void se_matrix_pin(struct se_matrix *matrix, double from_x, double from_y,
				 double to_x, double to_y)
{
	matrix->x0 = to_x - matrix->xx * from_x - matrix->xy * from_y;
	matrix->y0 = to_y - matrix->yx * from_x - matrix->yy * from_y;
}

/* False if it flattens the plane, or is not finite. */
static inline bool se_matrix_invert(const struct se_matrix *matrix, struct se_matrix *inverse)
{
	double reciprocal = 1 / (matrix->xx * matrix->yy - matrix->xy * matrix->yx);

	*inverse = (struct se_matrix){
		.xx = matrix->yy * reciprocal,
		.xy = -matrix->xy * reciprocal,
		.yx = -matrix->yx * reciprocal,
		.yy = matrix->xx * reciprocal,
	};
	se_matrix_pin(inverse, matrix->x0, matrix->y0, 0, 0);
	return isfinite(inverse->x0 + inverse->y0);
}

static inline bool se_matrix_only_moves(const struct se_matrix *matrix)
{
	return matrix->xx == 1 && matrix->yy == 1 && matrix->xy == 0 && matrix->yx == 0;
}

static inline bool se_matrix_only_flips(const struct se_matrix *matrix)
{
	return fabs(matrix->xx) == 1 && fabs(matrix->yy) == 1 && matrix->xy == 0 && matrix->yx == 0;
}

struct se_extent {
	double left, top, right, bottom;
};

static inline struct se_extent se_extent_union(struct se_extent a, struct se_extent b)
{
	return (struct se_extent){ MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
				   MAX(a.bottom, b.bottom) };
}

/* Those of these pixels whose middles may lie in an extent. NaN gives none. */
static inline struct se_bounds se_pixels_within(struct se_extent extent, struct se_bounds among)
{
	double left = MIN(MAX(extent.left - 0.5, among.left), among.right);
	double top = MIN(MAX(extent.top - 0.5, among.top), among.bottom);
	double right = MIN(MAX(extent.right + 0.5, among.left), among.right);
	double bottom = MIN(MAX(extent.bottom + 0.5, among.top), among.bottom);

	/* Rounds inwards without a call to the C library. */
	return (struct se_bounds){ (int)left + ((int)left < left), (int)top + ((int)top < top),
				   (int)right - ((int)right > right),
				   (int)bottom - ((int)bottom > bottom) };
}

static inline void se_span_of(double start, double across, double down, double *least, double *most)
{
	*least = start + MIN(across, 0) + MIN(down, 0);
	*most = start + MAX(across, 0) + MAX(down, 0);
}

/* The smallest rectangle round the image of a rectangle. */
static inline struct se_extent se_matrix_extent(const struct se_matrix *m, struct se_extent in)
{
	double width = in.right - in.left, height = in.bottom - in.top;
	struct se_extent out;

	se_span_of(m->xx * in.left + m->xy * in.top + m->x0, m->xx * width, m->xy * height,
		   &out.left, &out.right);
	se_span_of(m->yx * in.left + m->yy * in.top + m->y0, m->yx * width, m->yy * height,
		   &out.top, &out.bottom);
	return out;
}

/* Where the middles of these pixels land. */
struct se_extent se_matrix_samples(const struct se_matrix *matrix, struct se_bounds pixels);

/* Source positions have 16 signed bits, and past them the image would come round again. */
#define SE_SOURCE_REACH 32000

/* In texels: twice what the card's 16.16 steps can drift over the largest box. */
#define SE_DRIFT (1.0 / 16)

/* Keeps any one record far inside the card's watchdog. */
#define SE_MAX_BOX_PIXELS (1 << 18)

/* Whether one affine record can cover a box whose pixels sample this part of the source. */
static inline bool se_box_fits_record(struct se_bounds box, struct se_extent source)
{
	return (box.right - box.left) * (box.bottom - box.top) <= SE_MAX_BOX_PIXELS &&
	       MIN(source.left, source.top) > -SE_SOURCE_REACH &&
	       MAX(source.right, source.bottom) < SE_SOURCE_REACH;
}

/* For the card: samples at the middle of each pixel, with (0, 0) at target pixel (x, y). */
struct drm_spriteengine_transform se_matrix_sampler(const struct se_matrix *inverse, int x, int y);

/* Moves the origin to what was pixel (x, y). */
static inline void se_sampler_move(struct drm_spriteengine_transform *sampler, int64_t x, int64_t y)
{
	sampler->u = (int32_t)(sampler->u + sampler->du_dx * x + sampler->du_dy * y);
	sampler->v = (int32_t)(sampler->v + sampler->dv_dx * x + sampler->dv_dy * y);
}

/* Makes it sample a part of its source that starts at this texel. */
static inline void se_sampler_crop(struct drm_spriteengine_transform *sampler, int64_t u, int64_t v)
{
	sampler->u = (int32_t)(sampler->u - u * 65536);
	sampler->v = (int32_t)(sampler->v - v * 65536);
}

static inline void se_source_move(struct drm_spriteengine_source *source, uint32_t x, uint32_t y)
{
	source->offset +=
		y * source->pitch + x * (source->format & DRM_SPRITEENGINE_SOURCE_ARGB ? 4 : 1);
}

static inline struct se_bounds se_pass_clip(const struct drm_spriteengine_pass *pass)
{
	return (struct se_bounds){ pass->clip_left, pass->clip_top, pass->clip_right,
				   pass->clip_bottom };
}

static inline struct se_bounds se_record_bounds(const struct drm_spriteengine_sprite *record)
{
	bool affine = __builtin_expect(record->flags & DRM_SPRITEENGINE_SPRITE_AFFINE, 0);

	return (struct se_bounds){ record->x, record->y,
				   record->x + (affine ? record->box_width : record->width),
				   record->y + (affine ? record->box_height : record->height) };
}

#endif
