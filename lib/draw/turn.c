/* SPDX-License-Identifier: MIT */
#include "draw/turn.h"

#include "pixels/image.h"

#include <stdlib.h>

#define ONE (1 << 16)
#define HALF (ONE / 2)
#define PRECISE_ONE (INT64_C(1) << 24)

/* Within these, rounding moves a texel by less than SE_DRIFT, and a corner by less than SLACK. */
#define MOST_TEXELS 256
#define LEAST_SCALE 0.125f
#define MOST_SCALE 4
#define MOST_DEGREES 0x1p20f
#define SLACK (ONE / 64)

struct factor {
	int32_t forward; /* 16.16 */
	int64_t inverse; /* over PRECISE_ONE */
};

static bool factor_of(float less_one, struct factor *factor)
{
	double scale;

	*factor = (struct factor){ ONE, PRECISE_ONE };
	if (!se_bits_of(less_one))
		return true;
	scale = 1.0 + less_one;
	if (!(fabs(scale) >= LEAST_SCALE && fabs(scale) <= MOST_SCALE))
		return false;
	*factor = (struct factor){ (int32_t)lrint(scale * ONE), llrint(PRECISE_ONE / scale) };
	return true;
}

static int32_t rounded(int64_t value, int bits)
{
	return (int32_t)((value + (INT64_C(1) << (bits - 1))) >> bits);
}

/* Over PRECISE_ONE, from Taylor's series round the nearest right angle. */
static void find_sine_and_cosine(int32_t phase, int64_t *sine, int64_t *cosine)
{
	const int64_t one = 1 << 30, quarter_turn = (int64_t)(M_PI_2 * 0x1p30);
	uint32_t quarters = ((uint32_t)phase + one / 2) / one;
	int64_t x = (int32_t)((uint32_t)phase - (quarters << 30)) * quarter_turn >> 30;
	int64_t x2 = x * x >> 30, x4 = x2 * x2 >> 30;
	int64_t s_tail = one / 120 - (x2 * (one / 5040) >> 30) + (x4 * (one / 362880) >> 30);
	int64_t c_tail = one / 24 - (x2 * (one / 720) >> 30) + (x4 * (one / 40320) >> 30);
	int64_t s = rounded(x * (one - x2 / 6 + (x4 * s_tail >> 30)), 36);
	int64_t c = rounded(one - x2 / 2 + (x4 * c_tail >> 30), 6);
	int64_t sign = 1 - (int64_t)(quarters & 2);

	*sine = sign * (quarters & 1 ? c : s);
	*cosine = sign * (quarters & 1 ? -s : c);
}

static bool find_pivot(const se_sprite *sprite, struct se_turn *turn)
{
	const se_image *image = sprite->image;
	se_pivot kind = sprite->pivot % SE_PIVOT_KINDS;

	turn->pivot_x = image->x.fine_pivot[kind][sprite->flip & SE_FLIP_X];
	turn->pivot_y = image->y.fine_pivot[kind][!!(sprite->flip & SE_FLIP_Y)];
	return MAX(image->x.frame + abs(turn->pivot_x) / ONE,
		   image->y.frame + abs(turn->pivot_y) / ONE) <= MOST_TEXELS;
}

/* A pivot between pixels keeps its fraction, as it does when there is no transform. */
static int32_t fraction(int32_t pivot)
{
	return pivot & (ONE - 1);
}

static void aim_sampler(struct se_turn *turn)
{
	struct drm_spriteengine_transform *s = &turn->sampler;
	int64_t x = HALF - fraction(turn->pivot_x), y = HALF - fraction(turn->pivot_y);

	s->u = turn->pivot_x + rounded(s->du_dx * x + s->du_dy * y, 16);
	s->v = turn->pivot_y + rounded(s->dv_dx * x + s->dv_dy * y, 16);
}

bool se_turn_of(const se_sprite *sprite, struct se_turn *turn)
{
	struct factor x, y;
	int64_t sine, cosine;
	int32_t phase; /* 2^32 is a whole turn */

	if (se_bits_of(sprite->shear.x) | se_bits_of(sprite->shear.y) ||
	    !(fabsf(sprite->angle) < MOST_DEGREES) || !factor_of(sprite->scale.x_less_one, &x) ||
	    !factor_of(sprite->scale.y_less_one, &y))
		return false;
	phase = (int32_t)llrint(sprite->angle * (0x1p32 / 360));
	if ((phase % (1 << 30) == 0 && x.forward % ONE == 0 && abs(x.forward) == abs(y.forward)) ||
	    !find_pivot(sprite, turn))
		return false;

	find_sine_and_cosine(phase, &sine, &cosine);
	turn->sampler = (struct drm_spriteengine_transform){
		.du_dx = rounded(cosine * x.inverse, 32),
		.du_dy = rounded(sine * x.inverse, 32),
		.dv_dx = rounded(-sine * y.inverse, 32),
		.dv_dy = rounded(cosine * y.inverse, 32),
	};
	aim_sampler(turn);
	turn->xx = rounded(cosine * x.forward, 24);
	turn->xy = rounded(-sine * y.forward, 24);
	turn->yx = rounded(sine * x.forward, 24);
	turn->yy = rounded(cosine * y.forward, 24);
	turn->most_scale = MAX(abs(x.forward), abs(y.forward));
	return true;
}

struct se_bounds se_turn_covers(const struct se_turn *turn, se_rect part, int32_t radius)
{
	const int64_t drift = (int64_t)(SE_DRIFT * ONE);
	int64_t u = (int64_t)(2 * part.x + part.width) * HALF - turn->pivot_x;
	int64_t v = (int64_t)(2 * part.y + part.height) * HALF - turn->pivot_y;
	int64_t width = (int64_t)part.width * HALF + drift;
	int64_t height = (int64_t)part.height * HALF + drift;
	int64_t circle = (radius + drift) * turn->most_scale;
	int32_t across =
		rounded(MIN(abs(turn->xx) * width + abs(turn->xy) * height, circle), 16) + SLACK;
	int32_t down =
		rounded(MIN(abs(turn->yx) * width + abs(turn->yy) * height, circle), 16) + SLACK;
	int32_t x = fraction(turn->pivot_x) + rounded(turn->xx * u + turn->xy * v, 16);
	int32_t y = fraction(turn->pivot_y) + rounded(turn->yx * u + turn->yy * v, 16);

	return (struct se_bounds){ (x - across + HALF) >> 16, (y - down + HALF) >> 16,
				   (x + across + HALF) >> 16, (y + down + HALF) >> 16 };
}
