/* SPDX-License-Identifier: MIT */
/* Copyright The spriteengine authors */
#ifndef SPRITEENGINE_DRM_H
#define SPRITEENGINE_DRM_H

#ifdef __KERNEL__
#include <drm/drm.h>
#else
#include <drm.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

/**
 * DOC: How this interface grows
 *
 * Ioctls, flags, enum values and structure fields are only ever appended, and zero in a new field
 * means the old behaviour. Padding, unknown flags and fields that a pass's kind does not use must
 * be zero. Arrays come with their element's size: the kernel reads a short element as if it were
 * extended with zeros, and refuses a long one with E2BIG unless the excess is zero. Every structure
 * has the same layout for 32-bit and 64-bit clients.
 */

#define DRM_SPRITEENGINE_QUERY 0x00
#define DRM_SPRITEENGINE_CREATE 0x01
#define DRM_SPRITEENGINE_MMAP_OFFSET 0x02
#define DRM_SPRITEENGINE_SUBMIT 0x03
#define DRM_SPRITEENGINE_OUTCOME 0x04

#define DRM_IOCTL_SPRITEENGINE_QUERY \
	DRM_IOR(DRM_COMMAND_BASE + DRM_SPRITEENGINE_QUERY, struct drm_spriteengine_query)
#define DRM_IOCTL_SPRITEENGINE_CREATE \
	DRM_IOWR(DRM_COMMAND_BASE + DRM_SPRITEENGINE_CREATE, struct drm_spriteengine_create)
#define DRM_IOCTL_SPRITEENGINE_MMAP_OFFSET                        \
	DRM_IOWR(DRM_COMMAND_BASE + DRM_SPRITEENGINE_MMAP_OFFSET, \
		 struct drm_spriteengine_mmap_offset)
#define DRM_IOCTL_SPRITEENGINE_SUBMIT \
	DRM_IOWR(DRM_COMMAND_BASE + DRM_SPRITEENGINE_SUBMIT, struct drm_spriteengine_submit)
#define DRM_IOCTL_SPRITEENGINE_OUTCOME \
	DRM_IOWR(DRM_COMMAND_BASE + DRM_SPRITEENGINE_OUTCOME, struct drm_spriteengine_get_outcome)

#define DRM_SPRITEENGINE_MAX_PASSES 256
#define DRM_SPRITEENGINE_MAX_TARGET 2048
#define DRM_SPRITEENGINE_MAX_SPRITE 2048
#define DRM_SPRITEENGINE_MAX_SPRITES 0x100000
#define DRM_SPRITEENGINE_MAX_TILE 256
#define DRM_SPRITEENGINE_MAX_MAP 65535
#define DRM_SPRITEENGINE_MAX_COLOURS 1024
#define DRM_SPRITEENGINE_MAX_SYNCS 64
#define DRM_SPRITEENGINE_MAX_UNFINISHED_JOBS 4
#define DRM_SPRITEENGINE_KEPT_OUTCOMES 64
#define DRM_SPRITEENGINE_OFFSET_ALIGN 256
#define DRM_SPRITEENGINE_PITCH_ALIGN 32

/**
 * struct drm_spriteengine_query - What the card is
 * @vram_size: Bytes of VRAM that objects can occupy. One job's objects must fit together.
 * @vram_used: How many of them are occupied now, by all clients.
 * @clock_hz: The engine clock.
 * @lanes: Pixels a clock.
 * @band_pixels: Pixels in the band buffer.
 * @cache_size: Bytes in the texel cache.
 * @watchdog_clocks: A job that runs for longer faults.
 * @pad: Zero.
 */
struct drm_spriteengine_query {
	__u64 vram_size;
	__u64 vram_used;
	__u32 clock_hz;
	__u32 lanes;
	__u32 band_pixels;
	__u32 cache_size;
	__u32 watchdog_clocks;
	__u32 pad;
};

/**
 * enum drm_spriteengine_type - What an object may be bound as
 * @DRM_SPRITEENGINE_TYPE_SPRITE_LIST: Sprite records and their extents.
 * @DRM_SPRITEENGINE_TYPE_TILE_MAP: 32-bit cells, row by row.
 * @DRM_SPRITEENGINE_TYPE_IMAGE: I8 and ARGB pixels.
 * @DRM_SPRITEENGINE_TYPE_PALETTE: Premultiplied ARGB8888 colours.
 * @DRM_SPRITEENGINE_TYPE_TABLE: Tile tables, line tables and the transforms of sprites.
 * @DRM_SPRITEENGINE_TYPE_TARGET: What a job draws into, a later job's image, or a framebuffer.
 *	Dumb buffers have this type.
 */
enum drm_spriteengine_type {
	DRM_SPRITEENGINE_TYPE_SPRITE_LIST = 1,
	DRM_SPRITEENGINE_TYPE_TILE_MAP,
	DRM_SPRITEENGINE_TYPE_IMAGE,
	DRM_SPRITEENGINE_TYPE_PALETTE,
	DRM_SPRITEENGINE_TYPE_TABLE,
	DRM_SPRITEENGINE_TYPE_TARGET,
};

/**
 * struct drm_spriteengine_create - Creates an object full of zeros
 * @size: Bytes wanted. Returns the size given, which is whole pages.
 * @type: An &enum drm_spriteengine_type.
 * @flags: None are defined.
 * @handle: Returns the GEM handle.
 * @pad: Zero.
 */
struct drm_spriteengine_create {
	__u64 size;
	__u32 type;
	__u32 flags;
	__u32 handle;
	__u32 pad;
};

/**
 * struct drm_spriteengine_mmap_offset - Finds where to map an object
 * @handle: The object.
 * @flags: None are defined.
 * @offset: Returns the offset for mmap() with MAP_SHARED. Reading the mapping is slow.
 */
struct drm_spriteengine_mmap_offset {
	__u32 handle;
	__u32 flags;
	__u64 offset;
};

/**
 * enum drm_spriteengine_blend - How a source pixel s, with alpha sa, meets the target's d
 * @DRM_SPRITEENGINE_BLEND_OVER: s + d (1 - sa).
 * @DRM_SPRITEENGINE_BLEND_ADD: s + d.
 * @DRM_SPRITEENGINE_BLEND_SUBTRACT: d - s, keeping the target's alpha.
 * @DRM_SPRITEENGINE_BLEND_MULTIPLY: d (s + 1 - sa), keeping the target's alpha.
 * @DRM_SPRITEENGINE_BLEND_COPY: s.
 */
enum drm_spriteengine_blend {
	DRM_SPRITEENGINE_BLEND_OVER,
	DRM_SPRITEENGINE_BLEND_ADD,
	DRM_SPRITEENGINE_BLEND_SUBTRACT,
	DRM_SPRITEENGINE_BLEND_MULTIPLY,
	DRM_SPRITEENGINE_BLEND_COPY,
};

/**
 * DOC: Records
 *
 * Clients write sprites, extents, cells, sources and transforms straight into mapped objects, and
 * the engine reads them from there. The kernel never sees them: they hold offsets, and one that
 * leads outside its object ends the job with a fault.
 */

#define DRM_SPRITEENGINE_SOURCE_COLOUR_BASE(base) (0x3ffu & (base))
#define DRM_SPRITEENGINE_SOURCE_ARGB 0x400u

/**
 * struct drm_spriteengine_source - Where pixels lie: part of a sprite, or a tile table's entry
 * @offset: Byte offset of the top left pixel from the pass's image binding.
 * @pitch: Bytes from one row to the next.
 * @format: DRM_SPRITEENGINE_SOURCE_ARGB, or for I8 pixels DRM_SPRITEENGINE_SOURCE_COLOUR_BASE()
 *	of what is added to each to index the colour table.
 */
struct drm_spriteengine_source {
	__u32 offset;
	__u16 pitch;
	__u16 format;
};

#define DRM_SPRITEENGINE_SPRITE_FLIP_X 0x1u
#define DRM_SPRITEENGINE_SPRITE_FLIP_Y 0x2u
#define DRM_SPRITEENGINE_SPRITE_AFFINE 0x4u
#define DRM_SPRITEENGINE_SPRITE_BLEND(blend) ((__u32)(blend) << 3)

/**
 * struct drm_spriteengine_sprite - An entry of a sprite list
 * @x: Left edge, from the pass's origin.
 * @y: Top edge.
 * @width: Width of the image; 0 draws nothing.
 * @height: Its height.
 * @source: Its pixels.
 * @tint: Premultiplied ARGB; 0xffffffff changes nothing.
 * @flags: DRM_SPRITEENGINE_SPRITE_*.
 * @box_width: Affine: width of the rectangle covered in the target.
 * @box_height: Affine: its height.
 * @transform: Affine: index into the pass's transforms.
 */
struct drm_spriteengine_sprite {
	__s16 x;
	__s16 y;
	__u16 width;
	__u16 height;
	struct drm_spriteengine_source source;
	__u32 tint;
	__u32 flags;
	__u16 box_width;
	__u16 box_height;
	__u32 transform;
};

/**
 * struct drm_spriteengine_extent - The rows that the sprite of the same number covers
 * @first_row: The sprite's y.
 * @last_row: Its last row, or 32767 if that is less.
 */
struct drm_spriteengine_extent {
	__s16 first_row;
	__s16 last_row;
};

/* A cell of a tile map is a __u32 made of these. Tile 0 is empty. */
#define DRM_SPRITEENGINE_CELL_TILE(tile) (0xfffffu & (tile))
#define DRM_SPRITEENGINE_CELL_COLOUR_BASE(base) ((0x3ffu & (base)) << 20)
#define DRM_SPRITEENGINE_CELL_FLIP_X 0x40000000u
#define DRM_SPRITEENGINE_CELL_FLIP_Y 0x80000000u

/**
 * struct drm_spriteengine_transform - Maps pixel (i, j) to a source position, in 16.16 fixed point
 * @u: The position of pixel (0, 0); in a map that is not affine, the X scroll in whole pixels.
 * @v: Likewise for Y.
 * @du_dx: What a step in i adds to u.
 * @dv_dx: What it adds to v.
 * @du_dy: What a step in j adds to u.
 * @dv_dy: What it adds to v.
 * @pad: Zero.
 */
struct drm_spriteengine_transform {
	__s32 u;
	__s32 v;
	__s32 du_dx;
	__s32 dv_dx;
	__s32 du_dy;
	__s32 dv_dy;
	__u32 pad[2];
};

/**
 * struct drm_spriteengine_binding - The part of an object from an offset to its end
 * @handle: The object, or 0 to bind nothing, so that any access faults.
 * @offset: A multiple of DRM_SPRITEENGINE_OFFSET_ALIGN, less than the object's size.
 */
struct drm_spriteengine_binding {
	__u32 handle;
	__u32 offset;
};

/**
 * enum drm_spriteengine_kind - What a pass draws
 * @DRM_SPRITEENGINE_KIND_FILL: One colour.
 * @DRM_SPRITEENGINE_KIND_MAP: A tile map.
 * @DRM_SPRITEENGINE_KIND_SPRITES: Part of a sprite list.
 */
enum drm_spriteengine_kind {
	DRM_SPRITEENGINE_KIND_FILL,
	DRM_SPRITEENGINE_KIND_MAP,
	DRM_SPRITEENGINE_KIND_SPRITES,
};

/* Repeat the map instead of clipping it. */
#define DRM_SPRITEENGINE_PASS_WRAP_X 0x1u
#define DRM_SPRITEENGINE_PASS_WRAP_Y 0x2u
/* Placements are transforms. Tile sizes, and the map's on a wrapping axis, are powers of two. */
#define DRM_SPRITEENGINE_PASS_AFFINE 0x4u
/* Row y takes its placement from entry y - clip_top of the pass's transforms. */
#define DRM_SPRITEENGINE_PASS_PER_LINE 0x8u

/**
 * struct drm_spriteengine_pass - One layer of a job
 * @kind: An &enum drm_spriteengine_kind.
 * @flags: Map: DRM_SPRITEENGINE_PASS_*.
 * @blend: Fill and map: an &enum drm_spriteengine_blend.
 * @tint: Fill: the colour. Map: the tint. Premultiplied ARGB.
 * @clip_left: First target column drawn.
 * @clip_top: First target row drawn.
 * @clip_right: First column not drawn: at least @clip_left, and may lie past the target.
 * @clip_bottom: First row not drawn, likewise.
 * @offset_x: Where the pass's origin lies in the target. It does not move a fill.
 * @offset_y: Likewise.
 * @colours: Map and sprites: entries in the colour table, up to 1024.
 * @first_sprite: Sprites: the first one drawn.
 * @sprite_count: Sprites: how many.
 * @map_width: Map: cells across, at least 1.
 * @map_height: Map: cells down.
 * @tile_width: Map: 1 to 256 pixels.
 * @tile_height: Likewise.
 * @image: Map and sprites: the pixels, in an IMAGE or in a TARGET other than the job's.
 * @palette: Map and sprites: the colour table, in a PALETTE.
 * @list: Map: the cells, in a TILE_MAP. Sprites: the records, in a SPRITE_LIST.
 * @index: Map: the tile table, in a TABLE. Sprites: the extents, in a SPRITE_LIST.
 * @transforms: Map: the line table, with PER_LINE only. Sprites: the transforms. In a TABLE.
 * @placement: Map: the scroll or transform, unless PER_LINE is set.
 */
struct drm_spriteengine_pass {
	__u32 kind;
	__u32 flags;
	__u32 blend;
	__u32 tint;
	__u16 clip_left;
	__u16 clip_top;
	__u16 clip_right;
	__u16 clip_bottom;
	__s16 offset_x;
	__s16 offset_y;
	__u32 colours;
	__u32 first_sprite;
	__u32 sprite_count;
	__u16 map_width;
	__u16 map_height;
	__u16 tile_width;
	__u16 tile_height;
	struct drm_spriteengine_binding image;
	struct drm_spriteengine_binding palette;
	struct drm_spriteengine_binding list;
	struct drm_spriteengine_binding index;
	struct drm_spriteengine_binding transforms;
	struct drm_spriteengine_transform placement;
};

/* Signal the syncobj when the job ends, instead of waiting for it before the job starts. */
#define DRM_SPRITEENGINE_SYNC_SIGNAL 0x1u

/**
 * struct drm_spriteengine_sync - A syncobj that a job waits for or signals
 * @handle: The syncobj. One that is waited for must already hold a fence.
 * @flags: DRM_SPRITEENGINE_SYNC_*.
 * @point: The point on a timeline, or 0 for a binary syncobj.
 */
struct drm_spriteengine_sync {
	__u32 handle;
	__u32 flags;
	__u64 point;
};

/* Start from the target's contents instead of transparent black. */
#define DRM_SPRITEENGINE_SUBMIT_LOAD 0x1u
/* Keep each pass's counters with the outcome. */
#define DRM_SPRITEENGINE_SUBMIT_PASS_COUNTERS 0x2u
/* Fail with EBUSY instead of waiting while the file has its most unfinished jobs. */
#define DRM_SPRITEENGINE_SUBMIT_NONBLOCK 0x4u

/**
 * struct drm_spriteengine_submit - Queues a job
 * @target: Premultiplied ARGB8888 pixels, in a TARGET that holds @height x @pitch bytes.
 * @width: 1 to 2048.
 * @height: 1 to 2048.
 * @pitch: Bytes from row to row: a multiple of 32 below 65536, and at least 4 x @width.
 * @flags: DRM_SPRITEENGINE_SUBMIT_*.
 * @passes: Address of the &struct drm_spriteengine_pass array, back to front.
 * @pass_count: 0 to 256.
 * @pass_size: sizeof(struct drm_spriteengine_pass).
 * @syncs: Address of the &struct drm_spriteengine_sync array.
 * @sync_count: 0 to 64.
 * @sync_size: sizeof(struct drm_spriteengine_sync).
 * @job: Returns the job's number. A file's jobs count from 1, and run in that order.
 *
 * The job also waits for the implicit fences of its objects, and leaves its own on them: as the
 * writer of the target, and as a reader of the rest. So a flip may follow at once.
 */
struct drm_spriteengine_submit {
	struct drm_spriteengine_binding target;
	__u32 width;
	__u32 height;
	__u32 pitch;
	__u32 flags;
	__u64 passes;
	__u32 pass_count;
	__u32 pass_size;
	__u64 syncs;
	__u32 sync_count;
	__u32 sync_size;
	__u64 job;
};

/**
 * enum drm_spriteengine_status - How a job ended, and the error on its fence
 * @DRM_SPRITEENGINE_STATUS_DONE: It drew everything.
 * @DRM_SPRITEENGINE_STATUS_BOUNDS: A record led outside a binding. EFAULT.
 * @DRM_SPRITEENGINE_STATUS_WATCHDOG: It ran for too many clocks. ETIME.
 * @DRM_SPRITEENGINE_STATUS_BUS: The card's memory answered with an error. EIO.
 * @DRM_SPRITEENGINE_STATUS_BAD_JOB: The card refused what the kernel had accepted. EIO.
 * @DRM_SPRITEENGINE_STATUS_HUNG: The engine stopped, and was reset. ETIMEDOUT.
 * @DRM_SPRITEENGINE_STATUS_CANCELLED: The card was removed. ENODEV.
 */
enum drm_spriteengine_status {
	DRM_SPRITEENGINE_STATUS_DONE,
	DRM_SPRITEENGINE_STATUS_BOUNDS,
	DRM_SPRITEENGINE_STATUS_WATCHDOG,
	DRM_SPRITEENGINE_STATUS_BUS,
	DRM_SPRITEENGINE_STATUS_BAD_JOB,
	DRM_SPRITEENGINE_STATUS_HUNG,
	DRM_SPRITEENGINE_STATUS_CANCELLED,
};

/**
 * enum drm_spriteengine_slot - The binding that an access went through
 * @DRM_SPRITEENGINE_SLOT_JOB: The kernel's own description of the job.
 * @DRM_SPRITEENGINE_SLOT_TARGET: The job's target.
 * @DRM_SPRITEENGINE_SLOT_IMAGE: The pass's image.
 * @DRM_SPRITEENGINE_SLOT_PALETTE: Its palette.
 * @DRM_SPRITEENGINE_SLOT_LIST: Its list.
 * @DRM_SPRITEENGINE_SLOT_INDEX: Its index.
 * @DRM_SPRITEENGINE_SLOT_TRANSFORMS: Its transforms.
 */
enum drm_spriteengine_slot {
	DRM_SPRITEENGINE_SLOT_JOB,
	DRM_SPRITEENGINE_SLOT_TARGET,
	DRM_SPRITEENGINE_SLOT_IMAGE,
	DRM_SPRITEENGINE_SLOT_PALETTE,
	DRM_SPRITEENGINE_SLOT_LIST,
	DRM_SPRITEENGINE_SLOT_INDEX,
	DRM_SPRITEENGINE_SLOT_TRANSFORMS,
};

/**
 * struct drm_spriteengine_counters - What a job or a pass cost
 * @clocks: Engine clocks.
 * @stalls: Those in which the pixel pipeline waited for memory.
 * @misses: Lines that the texel cache fetched.
 * @pad: Zero.
 */
struct drm_spriteengine_counters {
	__u32 clocks;
	__u32 stalls;
	__u32 misses;
	__u32 pad;
};

/**
 * struct drm_spriteengine_outcome - What became of a job
 * @status: An &enum drm_spriteengine_status.
 * @fault_pass: BOUNDS: the pass that made the access.
 * @fault_slot: BOUNDS: an &enum drm_spriteengine_slot.
 * @fault_offset: BOUNDS: the refused burst's byte offset from the binding.
 * @total: The whole job's counters.
 * @busy_ns: Wall time from its start on the card to its end. It gives a simulated card's speed.
 */
struct drm_spriteengine_outcome {
	__u32 status;
	__u32 fault_pass;
	__u32 fault_slot;
	__u32 fault_offset;
	struct drm_spriteengine_counters total;
	__u64 busy_ns;
};

/**
 * struct drm_spriteengine_get_outcome - Waits for a job and reads its outcome
 * @job: One of the file's last DRM_SPRITEENGINE_KEPT_OUTCOMES jobs; any other gives ENOENT.
 * @deadline_ns: CLOCK_MONOTONIC time at which to give up with ETIME. 0 polls.
 * @counters: Address of a &struct drm_spriteengine_counters array: one for each pass, and then
 *	one for loading and writing out bands.
 * @counter_count: The room in that array. Returns how many were written, which is 0 unless the
 *	job had DRM_SPRITEENGINE_SUBMIT_PASS_COUNTERS and drew everything.
 * @flags: None are defined.
 * @outcome: Returns the outcome.
 */
struct drm_spriteengine_get_outcome {
	__u64 job;
	__s64 deadline_ns;
	__u64 counters;
	__u32 counter_count;
	__u32 flags;
	struct drm_spriteengine_outcome outcome;
};

#ifdef __cplusplus
}
#endif

#endif
