// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Copyright The spriteengine authors */
/* The uAPI stands alone, so it restates part of the register map. This holds the two together. */

#include "spriteengine_job.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the card's records are little-endian");

#define SAME(uapi, hw) static_assert((__u32)DRM_SPRITEENGINE_##uapi == (__u32)SE_HW_##hw, #uapi)
#define SAME_SIZE(uapi, hw) \
	static_assert(sizeof(struct drm_spriteengine_##uapi) == sizeof(struct se_hw_##hw), #uapi)

/* A uAPI field lies at a bit position in one of the card's fields. */
#define FIELD_AT(record, field, hw_field, bit)                                       \
	static_assert(offsetof(struct drm_spriteengine_##record, field) ==           \
			      offsetof(struct se_hw_##record, hw_field) + (bit) / 8, \
		      #field)

SAME(MAX_PASSES, MAX_PASSES);
SAME(MAX_TARGET, MAX_TARGET);
SAME(MAX_SPRITE, MAX_SPRITE);
SAME(MAX_SPRITES, MAX_SPRITES);
SAME(MAX_TILE, MAX_TILE);
SAME(MAX_COLOURS, MAX_COLOURS);
SAME(OFFSET_ALIGN, BASE_ALIGN);
SAME(PITCH_ALIGN, LINE_BYTES);

SAME(KIND_FILL, KIND_FILL);
SAME(KIND_MAP, KIND_MAP);
SAME(KIND_SPRITES, KIND_SPRITES);
SAME(BLEND_OVER, BLEND_OVER);
SAME(BLEND_ADD, BLEND_ADD);
SAME(BLEND_SUBTRACT, BLEND_SUBTRACT);
SAME(BLEND_MULTIPLY, BLEND_MULTIPLY);
SAME(BLEND_COPY, BLEND_COPY);
SAME(SLOT_JOB, SLOT_JOB);
SAME(SLOT_TARGET, SLOT_TARGET);
SAME(SLOT_IMAGE, SLOT_IMAGE);
SAME(SLOT_PALETTE, SLOT_PALETTE);
SAME(SLOT_LIST, SLOT_LIST);
SAME(SLOT_INDEX, SLOT_INDEX);
SAME(SLOT_TRANSFORMS, SLOT_TRANSFORMS);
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
FIELD_AT(source, offset, offset, 0);
FIELD_AT(source, pitch, layout, SE_HW_LAYOUT_PITCH_SHIFT);
FIELD_AT(source, format, layout, SE_HW_LAYOUT_COLOUR_BASE_SHIFT);
SAME(SOURCE_COLOUR_BASE(~0u) << SE_HW_LAYOUT_COLOUR_BASE_SHIFT, LAYOUT_COLOUR_BASE);
SAME(SOURCE_ARGB << SE_HW_LAYOUT_COLOUR_BASE_SHIFT, PUT(LAYOUT_FORMAT, SE_HW_FORMAT_ARGB));

SAME_SIZE(sprite, sprite);
FIELD_AT(sprite, x, x, 0);
FIELD_AT(sprite, y, y, 0);
FIELD_AT(sprite, width, size, SE_HW_SPRITE_SIZE_WIDTH_SHIFT);
FIELD_AT(sprite, height, size, SE_HW_SPRITE_SIZE_HEIGHT_SHIFT);
FIELD_AT(sprite, source, source, 0);
FIELD_AT(sprite, tint, tint, 0);
FIELD_AT(sprite, flags, flags, 0);
FIELD_AT(sprite, box_width, box, SE_HW_SPRITE_SIZE_WIDTH_SHIFT);
FIELD_AT(sprite, box_height, box, SE_HW_SPRITE_SIZE_HEIGHT_SHIFT);
FIELD_AT(sprite, transform, transform, 0);
SAME(SPRITE_FLIP_X, SPRITE_FLAGS_FLIP_X);
SAME(SPRITE_FLIP_Y, SPRITE_FLAGS_FLIP_Y);
SAME(SPRITE_AFFINE, SPRITE_FLAGS_AFFINE);
SAME(SPRITE_BLEND(7), SPRITE_FLAGS_BLEND);

SAME_SIZE(extent, extent);
FIELD_AT(extent, first_row, first_row, 0);
FIELD_AT(extent, last_row, last_row, 0);

SAME(CELL_TILE(~0u), CELL_TILE);
SAME(CELL_COLOUR_BASE(~0u), CELL_COLOUR_BASE);
SAME(CELL_FLIP_X, CELL_FLIP_X);
SAME(CELL_FLIP_Y, CELL_FLIP_Y);

SAME_SIZE(transform, transform_entry);
FIELD_AT(transform, u, u, 0);
FIELD_AT(transform, v, v, 0);
FIELD_AT(transform, du_dx, du_dx, 0);
FIELD_AT(transform, dv_dx, dv_dx, 0);
FIELD_AT(transform, du_dy, du_dy, 0);
FIELD_AT(transform, dv_dy, dv_dy, 0);

static_assert(SE_HW_REG_JOB_STALLS - SE_HW_REG_JOB_CLOCKS == 4, "counters");
static_assert(SE_HW_REG_JOB_MISSES - SE_HW_REG_JOB_CLOCKS == 8, "counters");
static_assert(SE_HW_REG_PASS_STALLS - SE_HW_REG_PASS_CLOCKS == 4, "counters");
static_assert(SE_HW_REG_PASS_MISSES - SE_HW_REG_PASS_CLOCKS == 8, "counters");
