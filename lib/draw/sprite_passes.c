/* SPDX-License-Identifier: MIT */
/* Cuts a run of sprites into passes, and copies it to VRAM. */
#include "draw/builder.h"
#include "draw/cost.h"

#define INLINE static inline __attribute__((always_inline))

/* A colour table can be bound from any multiple of this entry. */
#define COLOUR_STEP (DRM_SPRITEENGINE_OFFSET_ALIGN / sizeof(uint32_t))

#define SORTED_LOOK_AHEAD 32

/* Of colour table or canvas, in a run that is not worth grouping. */
#define FEW_CHANGES 8

/* A command's sprites in paint order. */
struct run {
	const struct se_listed_sprite *sprites;
	const uint64_t *order; /* NULL if that is the order of the list */
	uint32_t first, count;
};

/* Sprites that can share a pass, and the rows and colours that they use. */
struct stretch {
	uint32_t count, needs;
	int64_t cost;
	int top, bottom;
	uint32_t first_colour, end_colour;
};

INLINE const struct se_listed_sprite *run_sprite(struct run run, size_t i)
{
	return &run.sprites[run.order ? (uint32_t)run.order[i] : (size_t)run.first + i];
}

INLINE void prefetch_after(struct run run, size_t i)
{
	if (!run.order)
		__builtin_prefetch((const char *)run_sprite(run, i) + SE_PREFETCH_BYTES);
	else if (i + SORTED_LOOK_AHEAD < run.count)
		__builtin_prefetch(&run_sprite(run, i + SORTED_LOOK_AHEAD)->record.source);
}

/* As many as fit these clocks, and at least one. */
static struct stretch survey(struct run run, uint32_t from, int64_t clocks)
{
	struct stretch s = { .needs = run_sprite(run, from)->needs,
			     .top = INT16_MAX,
			     .first_colour = DRM_SPRITEENGINE_MAX_COLOURS };

	for (; from + s.count < run.count; s.count++) {
		const struct se_listed_sprite *sprite = run_sprite(run, from + s.count);
		struct se_bounds bounds = se_record_bounds(&sprite->record);
		uint32_t cost = se_sprite_cost(&sprite->record);
		uint32_t format = sprite->record.source.format;

		if (sprite->needs != s.needs || (s.count && s.cost + cost > clocks))
			break;
		prefetch_after(run, from + s.count);
		s.cost += cost;
		s.top = MIN(s.top, bounds.top);
		s.bottom = MAX(s.bottom, bounds.bottom);
		if (format & DRM_SPRITEENGINE_SOURCE_ARGB)
			continue;
		s.first_colour = MIN(s.first_colour, format);
		s.end_colour = MAX(s.end_colour, format + 256 - sprite->unused_colours);
	}
	return s;
}

/* The compiler makes a tighter loop for each constant that this is given. */
INLINE void copy_sprites(struct se_builder *b, struct run run, uint32_t from, size_t count,
			 uint32_t first_colour)
{
	struct drm_spriteengine_sprite *records = b->records + b->sprites_written;
	struct drm_spriteengine_extent *extents = b->extents + b->sprites_written;

	for (size_t i = 0; i < count; i++) {
		const struct drm_spriteengine_sprite *record = &run_sprite(run, from + i)->record;
		int end = se_record_bounds(record).bottom;
		uint32_t format = record->source.format;

		prefetch_after(run, from + i);
		__builtin_prefetch((char *)&records[i] + SE_PREFETCH_BYTES, 1);
		__builtin_prefetch((char *)&extents[i] + SE_PREFETCH_BYTES / 4, 1);
		extents[i] = (struct drm_spriteengine_extent){ record->y, (int16_t)(end - 1) };
		records[i] = *record;
		if (first_colour && !(format & DRM_SPRITEENGINE_SOURCE_ARGB))
			records[i].source.format = format - first_colour;
	}
	b->sprites_written += count;
}

static bool bind(struct se_builder *b, uint32_t needs, struct drm_spriteengine_pass *pass)
{
	bool from_canvas = needs & SE_NEEDS_CANVAS;

	pass->first_sprite = b->sprites_written;
	pass->image.handle = from_canvas ? needs & ~SE_NEEDS_CANVAS : b->se->store.buffer.handle;
	pass->list = b->record_binding;
	pass->index = b->extent_binding;
	pass->transforms.handle = b->transform_handle;

	/* A canvas needs no colour table, but naming the usual one keeps it loaded. */
	return se_tables_bind(b->se, from_canvas ? 0 : needs, pass);
}

/*
 * The card loads a changed table anew in each band that a pass meets, a colour a clock. Returns the
 * entry at which the pass's table now starts.
 */
static uint32_t narrow_table(struct drm_spriteengine_pass *pass, struct stretch s)
{
	uint32_t end = MIN(s.end_colour, pass->colours);
	uint32_t first = s.first_colour < end ? s.first_colour / COLOUR_STEP * COLOUR_STEP : 0;

	pass->palette.offset = first * sizeof(uint32_t);
	pass->colours = MAX(end - first, 1);
	return first;
}

static bool changes_tables(const struct se_builder *b, struct run run)
{
	for (uint32_t i = 0; b->se->tables.all.count > 1 && i < run.count; i++) {
		uint32_t needs = run.sprites[run.first + i].needs;

		if (needs && !(needs & SE_NEEDS_CANVAS))
			return true;
	}
	return false;
}

static bool add_irregular(struct se_builder *b, const struct se_command *command, struct run run)
{
	bool narrow = changes_tables(b, run);

	for (uint32_t done = 0; done < run.count;) {
		const struct se_listed_sprite *first = run_sprite(run, done);
		struct drm_spriteengine_pass pass = command->pass;
		uint32_t first_cost = se_sprite_cost(&first->record), first_colour;
		struct stretch s;

		if (!bind(b, first->needs, &pass) ||
		    !se_builder_make_room(b, command->target, &pass, first_cost))
			return false;
		s = survey(run, done, b->clocks_left + first_cost);
		b->clocks_left -= s.cost - first_cost;

		pass.sprite_count = s.count;
		pass.clip_top = SE_CLAMP(s.top, pass.clip_top, pass.clip_bottom - 1);
		pass.clip_bottom = SE_CLAMP(s.bottom, pass.clip_top + 1, pass.clip_bottom);
		first_colour = narrow ? narrow_table(&pass, s) : 0;
		b->passes[b->pass_count++] = pass;
		copy_sprites(b, run, done, s.count, first_colour);
		done += s.count;
	}
	return true;
}

/* The usual run: its cost is known, and it is one pass. */
static bool add_regular(struct se_builder *b, const struct se_command *command, struct run run)
{
	struct drm_spriteengine_pass pass = command->pass;

	if (!bind(b, 0, &pass) ||
	    !se_builder_make_room(b, command->target, &pass, (int64_t)command->cost))
		return false;
	b->passes[b->pass_count++] = pass;
	if (run.order)
		copy_sprites(b, run, 0, run.count, 0);
	else
		copy_sprites(b, (struct run){ run.sprites, NULL, run.first, 0 }, 0, run.count, 0);
	return true;
}

static bool changes_often(struct run run)
{
	uint32_t changes = 0;

	for (uint32_t i = 1; i < run.count && changes <= FEW_CHANGES; i++)
		changes += run_sprite(run, i)->needs != run_sprite(run, i - 1)->needs;
	return changes > FEW_CHANGES;
}

bool se_builder_add_sprites(struct se_builder *b, const struct se_command *command)
{
	struct run run = {
		.sprites = b->se->list.sprites.items,
		.first = command->pass.first_sprite,
		.count = command->pass.sprite_count,
	};

	if (command->sorted) {
		run.order = se_list_sort(b->se, run.first, run.count);
		if (!run.order)
			return false;
	}
	if (command->cost < b->se->device->card.watchdog_clocks / 2)
		return add_regular(b, command, run);
	if (changes_often(run)) {
		run.order = se_list_group(b->se, command, run.order);
		if (!run.order)
			return false;
	}
	return add_irregular(b, command, run);
}
