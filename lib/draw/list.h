/* SPDX-License-Identifier: MIT */
/*
 * The draw list: everything drawn since the last submit, on the CPU. Sprites in it are culled and
 * in target pixels, but not yet sorted or cut into passes.
 */
#ifndef SE_LIST_H
#define SE_LIST_H

#include "core/vram.h"
#include "draw/cost.h"
#include "draw/geometry.h"

/* What a sprite's pass must bind: a colour table's number, or this bit and a canvas's handle. */
#define SE_NEEDS_CANVAS 0x80000000u

/* A long list has left the CPU's cache by the next frame, so its walks fetch this far ahead. */
#define SE_PREFETCH_BYTES 2048

/* One record for the card. A very large sprite is several, one after the other. */
struct se_listed_sprite {
	struct drm_spriteengine_sprite record;
	uint32_t id;
	uint32_t needs;
	bool pinned;
	bool with_previous; /* it is a further record of the same sprite */
	uint8_t unused_colours; /* at the top of the 256 that its pixels could name */
};

enum se_command_kind {
	SE_COMMAND_CLEAR, /* what the target held is not needed */
	SE_COMMAND_FILL,
	SE_COMMAND_LAYER,
	SE_COMMAND_SPRITES,
};

/* The cost of a run with any sprite that needs more than table 0. */
#define SE_IRREGULAR (UINT64_C(1) << 62)

struct se_command {
	enum se_command_kind kind;
	struct se_surface *target;
	struct drm_spriteengine_pass pass; /* all but the handles; sprites count in the list */
	se_layer *layer;
	bool sorted;
	uint64_t cost; /* of its sprites, at most; see draw/cost.h */
};

struct se_draw_list {
	SE_ARRAY(struct se_listed_sprite) sprites;
	SE_ARRAY(float) keys; /* beside the sprites, where those are sorted */
	SE_ARRAY(struct drm_spriteengine_transform) transforms; /* of sprites, and line tables */
	SE_ARRAY(struct se_command) commands;
	size_t run_start; /* sprites from here on belong to no command yet */
	uint64_t run_cost;
	bool keep_margins; /* for a caller that reads sprites' sizes from their records */

	bool submitting;
	SE_ARRAY(uint64_t) sort_space, group_space;
	struct se_buffer sprite_buffers[SE_SLOTS], transform_buffers[SE_SLOTS];

	/* Where the sprites will be copied. Only for prefetching: it may be stale or NULL. */
	const struct drm_spriteengine_sprite *next_records;
};

/* Transparent margins are left out, unless they would show. */
static inline bool se_list_keeps_margins(const struct se_draw_list *list, const se_sprite *sprite)
{
	return list->keep_margins || sprite->palette || sprite->blend == SE_BLEND_COPY;
}

/* Makes room for more sprites and their keys, or records an error. */
bool se_list_grow(se_engine *se);

/* Appends a sprite, to be filled in and then charged for. Can be NULL. */
struct se_listed_sprite *se_list_add_sprite(se_engine *se, float key);

static inline void se_list_charge(struct se_draw_list *list,
				  const struct drm_spriteengine_sprite *record, uint32_t needs)
{
	list->run_cost = (list->run_cost + se_sprite_cost(record)) | (needs ? SE_IRREGULAR : 0);
}

static inline void se_list_move_sprite(struct se_draw_list *list, size_t to, size_t from)
{
	list->sprites.items[to] = list->sprites.items[from];
	list->keys.items[to] = list->keys.items[from];
}

/* Makes a command of the sprites drawn since the last one. Call before the view changes. */
void se_list_end_run(se_engine *se);

/* Appends a command for the view's target, with its pass clipped to these bounds. Can be NULL. */
struct se_command *se_list_add(se_engine *se, enum se_command_kind kind, struct se_bounds clip);

void se_list_drop_hidden(struct se_draw_list *list);

/* Sends the list to the card as one batch, and empties it. */
bool se_list_submit(se_engine *se, bool ends_frame);
void se_list_release(se_engine *se);

/*
 * A stable sort of part of the list by its keys. The low half of each result is a sprite's place in
 * the list. Good until the next call.
 */
const uint64_t *se_list_sort(se_engine *se, uint32_t first, uint32_t count);

/*
 * Another order for a command's sprites, with the same picture, in which those that need the same
 * table or canvas stand together. It takes an order like the above, or NULL for that of the list.
 */
const uint64_t *se_list_group(se_engine *se, const struct se_command *command,
			      const uint64_t *order);

/* Stable. The items have room for as many again, and the result is in one half or the other. */
const uint64_t *se_sort_by_high_word(uint64_t *items, uint32_t count);

#endif
