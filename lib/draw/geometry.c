/* SPDX-License-Identifier: MIT */
#include "draw/geometry.h"

#include <math.h>

/* Right angles are exact, so that a quarter turn moves pixels and loses none. */
static void sine_and_cosine(float degrees, double *sine, double *cosine)
{
	static const double quarters[] = { 0, 1, 0, -1, 0 };
	double turns = degrees / 90.0;

	if (fabs(turns) < INT32_MAX && turns == (int)turns) {
		*sine = quarters[(int)turns & 3];
		*cosine = quarters[((int)turns & 3) + 1];
	} else {
		sincos(turns * M_PI_2, sine, cosine);
	}
}

struct se_matrix se_matrix_of(se_factors scale, se_point shear, float degrees)
{
	double x = 1.0 + scale.x_less_one, y = 1.0 + scale.y_less_one;
	double sine, cosine;

	sine_and_cosine(degrees, &sine, &cosine);
	return (struct se_matrix){
		.xx = (cosine - sine * shear.y) * x,
		.xy = (cosine * shear.x - sine) * y,
		.yx = (sine + cosine * shear.y) * x,
		.yy = (sine * shear.x + cosine) * y,
	};
}

void se_matrix_pin(struct se_matrix *matrix, double from_x, double from_y, double to_x, double to_y)
{
	matrix->x0 = to_x - matrix->xx * from_x - matrix->xy * from_y;
	matrix->y0 = to_y - matrix->yx * from_x - matrix->yy * from_y;
}

bool se_matrix_invert(const struct se_matrix *matrix, struct se_matrix *inverse)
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

static void span_of(double start, double across, double down, double *least, double *most)
{
	*least = start + MIN(across, 0) + MIN(down, 0);
	*most = start + MAX(across, 0) + MAX(down, 0);
}

struct se_extent se_matrix_extent(const struct se_matrix *m, struct se_extent in)
{
	double width = in.right - in.left, height = in.bottom - in.top;
	struct se_extent out;

	span_of(m->xx * in.left + m->xy * in.top + m->x0, m->xx * width, m->xy * height, &out.left,
		&out.right);
	span_of(m->yx * in.left + m->yy * in.top + m->y0, m->yx * width, m->yy * height, &out.top,
		&out.bottom);
	return out;
}

struct se_extent se_matrix_samples(const struct se_matrix *matrix, struct se_bounds pixels)
{
	return se_matrix_extent(matrix,
				(struct se_extent){ pixels.left + 0.5, pixels.top + 0.5,
						    pixels.right - 0.5, pixels.bottom - 0.5 });
}

/* 16.16, modulo 2^32 as the card counts. */
static int32_t fixed(double value)
{
	return (int32_t)llrint(value * 65536);
}

struct drm_spriteengine_transform se_matrix_sampler(const struct se_matrix *m, int x, int y)
{
	return (struct drm_spriteengine_transform){
		.u = fixed(m->xx * (x + 0.5) + m->xy * (y + 0.5) + m->x0),
		.v = fixed(m->yx * (x + 0.5) + m->yy * (y + 0.5) + m->y0),
		.du_dx = fixed(m->xx),
		.dv_dx = fixed(m->yx),
		.du_dy = fixed(m->xy),
		.dv_dy = fixed(m->yy),
	};
}
