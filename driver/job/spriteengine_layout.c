// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Copyright The spriteengine authors */
/* The uAPI stands alone, so it restates part of the register map. This holds the two together. */

#include "spriteengine_job.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the card's records are little-endian");

#define SAME(uapi, hw) static_assert((__u32)DRM_SPRITEENGINE_##uapi == (__u32)SE_HW_##hw, #uapi)
#define SAME_NAME(name) SAME(name, name)
#define SAME_SIZE(uapi, hw) \
	static_assert(sizeof(struct drm_spriteengine_##uapi) == sizeof(struct se_hw_##hw), #uapi)

/* A uAPI field lies at a bit position in one of the card's fields. */
#define FIELD_AT(record, field, hw_field, bit)                                       \
	static_assert(offsetof(struct drm_spriteengine_##record, field) ==           \
			      offsetof(struct se_hw_##record, hw_field) + (bit) / 8, \
		      #field)
#define SAME_FIELD(record, field) FIELD_AT(record, field, field, 0)

SAME_NAME(MAX_PASSES);
SAME_NAME(MAX_TARGET);
SAME_NAME(MAX_SPRITE);
SAME_NAME(MAX_SPRITES);
SAME_NAME(MAX_TILE);
SAME_NAME(MAX_COLOURS);
SAME(OFFSET_ALIGN, BASE_ALIGN);
SAME(PITCH_ALIGN, LINE_BYTES);

SAME_NAME(KIND_FILL);
SAME_NAME(KIND_MAP);
SAME_NAME(KIND_SPRITES);
SAME_NAME(BLEND_OVER);
SAME_NAME(BLEND_ADD);
SAME_NAME(BLEND_SUBTRACT);
SAME_NAME(BLEND_MULTIPLY);
SAME_NAME(BLEND_COPY);
SAME_NAME(SLOT_JOB);
SAME_NAME(SLOT_TARGET);
SAME_NAME(SLOT_IMAGE);
SAME_NAME(SLOT_PALETTE);
SAME_NAME(SLOT_LIST);
SAME_NAME(SLOT_INDEX);
SAME_NAME(SLOT_TRANSFORMS);
SAME(STATUS_DONE, CAUSE_NONE);
SAME(STATUS_BOUNDS, CAUSE_BOUNDS);
SAME(STATUS_WATCHDOG, CAUSE_WATCHDOG);
SAME(STATUS_BUS, CAUSE_BUS);
SAME(STATUS_BAD_JOB, CAUSE_BAD_JOB);
SAME(STATUS_HUNG, CAUSE_RESET);

SAME(PASS_WRAP_X << SE_HW_PASS_FLAGS_WRAP_X_SHIFT, PASS_FLAGS_WRAP_X);
SAME(PASS_WRAP_Y << SE_HW_PASS_FLAGS_WRAP_X_SHIFT, PASS_FLAGS_WRAP_Y);
SAME(PASS_AFFINE << SE_HW_PASS_FLAGS_WRAP_X_SHIFT, PASS_FLAGS_AFFINE);
SAME(PASS_PER_LINE << SE_HW_PASS_FLAGS_WRAP_X_SHIFT, PASS_FLAGS_PER_LINE);

SAME_SIZE(source, source);
SAME_FIELD(source, offset);
FIELD_AT(source, pitch, layout, SE_HW_LAYOUT_PITCH_SHIFT);
FIELD_AT(source, format, layout, SE_HW_LAYOUT_COLOUR_BASE_SHIFT);
SAME(SOURCE_COLOUR_BASE(~0u) << SE_HW_LAYOUT_COLOUR_BASE_SHIFT, LAYOUT_COLOUR_BASE);
SAME(SOURCE_ARGB << SE_HW_LAYOUT_COLOUR_BASE_SHIFT, PUT(LAYOUT_FORMAT, SE_HW_FORMAT_ARGB));

SAME_SIZE(sprite, sprite);
SAME_FIELD(sprite, x);
SAME_FIELD(sprite, y);
FIELD_AT(sprite, width, size, SE_HW_SPRITE_SIZE_WIDTH_SHIFT);
FIELD_AT(sprite, height, size, SE_HW_SPRITE_SIZE_HEIGHT_SHIFT);
SAME_FIELD(sprite, source);
SAME_FIELD(sprite, tint);
SAME_FIELD(sprite, flags);
FIELD_AT(sprite, box_width, box, SE_HW_SPRITE_SIZE_WIDTH_SHIFT);
FIELD_AT(sprite, box_height, box, SE_HW_SPRITE_SIZE_HEIGHT_SHIFT);
SAME_FIELD(sprite, transform);
SAME(SPRITE_FLIP_X, SPRITE_FLAGS_FLIP_X);
SAME(SPRITE_FLIP_Y, SPRITE_FLAGS_FLIP_Y);
SAME(SPRITE_AFFINE, SPRITE_FLAGS_AFFINE);
SAME(SPRITE_BLEND(7), SPRITE_FLAGS_BLEND);

SAME_SIZE(extent, extent);
SAME_FIELD(extent, first_row);
SAME_FIELD(extent, last_row);

SAME(CELL_TILE(~0u), CELL_TILE);
SAME(CELL_COLOUR_BASE(~0u), CELL_COLOUR_BASE);
SAME_NAME(CELL_FLIP_X);
SAME_NAME(CELL_FLIP_Y);

SAME_SIZE(transform, transform_entry);
SAME_FIELD(transform, u);
SAME_FIELD(transform, v);
SAME_FIELD(transform, du_dx);
SAME_FIELD(transform, dv_dx);
SAME_FIELD(transform, du_dy);
SAME_FIELD(transform, dv_dy);

static_assert(SE_HW_REG_JOB_STALLS == SE_HW_REG_JOB_CLOCKS + 4, "counters");
static_assert(SE_HW_REG_JOB_MISSES == SE_HW_REG_JOB_CLOCKS + 8, "counters");
static_assert(SE_HW_REG_PASS_STALLS == SE_HW_REG_PASS_CLOCKS + 4, "counters");
static_assert(SE_HW_REG_PASS_MISSES == SE_HW_REG_PASS_CLOCKS + 8, "counters");
