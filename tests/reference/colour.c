// SPDX-License-Identifier: MIT
#include "reference.h"

#include <sys/param.h>

#define ALPHA_SHIFT 24

static int multiply(int a, int b)
{
	int t = a * b + 128;

	return (t + (t >> 8)) >> 8;
}

static int channel(uint32_t colour, int shift)
{
	return (int)(colour >> shift & 0xff);
}

uint32_t reference_tint(uint32_t colour, uint32_t tint)
{
	uint32_t result = 0;

	for (int shift = 0; shift < 32; shift += 8)
		result |= (uint32_t)multiply(channel(colour, shift), channel(tint, shift)) << shift;
	return result;
}

static int blend_channel(uint32_t mode, bool is_alpha, int s, int sa, int d)
{
	switch (mode) {
	case SE_HW_BLEND_ADD:
		return MIN(255, s + d);
	case SE_HW_BLEND_SUBTRACT:
		return is_alpha ? d : MAX(0, d - s);
	case SE_HW_BLEND_MULTIPLY:
		return is_alpha ? d : multiply(d, MIN(255, s + 255 - sa));
	case SE_HW_BLEND_COPY:
		return s;
	default:
		return MIN(255, s + multiply(d, 255 - sa));
	}
}

uint32_t reference_blend(uint32_t mode, uint32_t source, uint32_t target)
{
	uint32_t result = 0;

	for (int shift = 0; shift < 32; shift += 8)
		result |= (uint32_t)blend_channel(
				  mode, shift == ALPHA_SHIFT, channel(source, shift),
				  channel(source, ALPHA_SHIFT), channel(target, shift))
			  << shift;
	return result;
}
