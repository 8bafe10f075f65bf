/* SPDX-License-Identifier: MIT */
/* Turns the draw list into passes and jobs, within the card's limits on both. */
#include "draw/cost.h"
#include "tiles/tiles.h"

#define MAX_PASSES DRM_SPRITEENGINE_MAX_PASSES

/* What starting a pass in a band may cost, besides its colour table. */
#define PASS_START_CLOCKS 256

struct builder {
	se_engine *se;
	struct se_surface *target; /* of the job being built, or NULL */
	uint32_t pass_count;
	int64_t clocks_left;
	struct drm_spriteengine_pass passes[MAX_PASSES];

	struct drm_spriteengine_sprite *records;
	struct drm_spriteengine_extent *extents;
	uint32_t sprites_written;
	struct drm_spriteengine_binding record_binding, extent_binding;
	uint32_t transform_handle;
};

static bool end_job(struct builder *b)
{
	struct se_surface *target = b->target;

	b->target = NULL;
	return !target || se_jobs_start(b->se, target, b->passes, b->pass_count);
}

static void begin_job(struct builder *b, struct se_surface *target)
{
	b->target = target;
	b->pass_count = 0;
	b->clocks_left = (int64_t)b->se->device->card.watchdog_clocks * 7 / 8 -
			 target->width * target->height / 2;
}

static int64_t pass_start_cost(const struct builder *b, const struct drm_spriteengine_pass *pass)
{
	int64_t pixels = (int64_t)b->target->width * (pass->clip_bottom - pass->clip_top);
	int64_t bands = 2 + 2 * pixels / b->se->device->card.band_pixels;

	return bands * (PASS_START_CLOCKS + pass->colours / 4);
}

/* Leaves a job open on the target with room for one more pass of this cost, and charges for it. */
static bool make_room(struct builder *b, struct se_surface *target,
		      const struct drm_spriteengine_pass *pass, int64_t cost)
{
	if (b->target != target || b->pass_count == MAX_PASSES ||
	    (b->pass_count && cost + pass_start_cost(b, pass) > b->clocks_left)) {
		if (!end_job(b))
			return false;
		begin_job(b, target);
	}
	b->clocks_left -= cost + pass_start_cost(b, pass);
	return true;
}

static bool add_pass(struct builder *b, struct se_surface *target,
		     const struct drm_spriteengine_pass *pass, int64_t row_cost)
{
	if (!make_room(b, target, pass, row_cost * (pass->clip_bottom - pass->clip_top)))
		return false;
	b->passes[b->pass_count++] = *pass;
	return true;
}

static bool add_clear(struct builder *b, struct se_surface *target)
{
	target->blank = true;
	if (b->target != target && !end_job(b))
		return false;
	begin_job(b, target);
	return true;
}

static bool add_layer(struct builder *b, const struct se_command *command)
{
	struct drm_spriteengine_pass pass = command->pass;

	if (pass.flags & DRM_SPRITEENGINE_PASS_PER_LINE)
		pass.transforms.handle = b->transform_handle;
	return se_layer_bind(command->layer, &pass) &&
	       add_pass(b, command->target, &pass, se_map_row_cost(&pass));
}

static struct drm_spriteengine_pass *open_sprite_pass(struct builder *b,
						      const struct se_command *command,
						      const struct se_listed_sprite *first)
{
	struct drm_spriteengine_pass pass = command->pass;
	bool from_canvas = first->needs & SE_NEEDS_CANVAS;

	pass.first_sprite = b->sprites_written;
	pass.image.handle =
		from_canvas ? first->needs & ~SE_NEEDS_CANVAS : b->se->store.buffer.handle;
	pass.list = b->record_binding;
	pass.index = b->extent_binding;
	pass.transforms.handle = b->transform_handle;

	/* A canvas needs no colour table, but naming the usual one keeps it loaded. */
	if (!se_tables_bind(b->se, from_canvas ? 0 : first->needs, &pass) ||
	    !make_room(b, command->target, &pass, se_sprite_cost(&first->record)))
		return NULL;
	b->clocks_left += se_sprite_cost(&first->record);
	b->passes[b->pass_count] = pass;
	return &b->passes[b->pass_count++];
}

/* A command's sprites in paint order. */
struct run {
	const struct se_listed_sprite *sprites;
	const uint64_t *order; /* NULL if that is the order of the list */
	uint32_t first, count;
};

static const struct se_listed_sprite *run_sprite(struct run run, size_t i)
{
	return &run.sprites[run.order ? (uint32_t)run.order[i] : (size_t)run.first + i];
}

/* Copies sprites to VRAM for as long as they fit the open pass, and returns how many did. */
static inline __attribute__((always_inline)) uint32_t write_sprites(struct builder *b,
								    struct run run, uint32_t from)
{
	struct drm_spriteengine_sprite *records = b->records + b->sprites_written;
	struct drm_spriteengine_extent *extents = b->extents + b->sprites_written;
	uint32_t needs = run_sprite(run, from)->needs;
	size_t written;
	int64_t clocks_left = b->clocks_left;

	for (written = 0; written < run.count - from; written++) {
		const struct se_listed_sprite *sprite = run_sprite(run, from + written);
		const struct drm_spriteengine_sprite *record = &sprite->record;
		uint32_t cost = se_sprite_cost(record);
		int rows = record->flags & DRM_SPRITEENGINE_SPRITE_AFFINE ? record->box_height
									  : record->height;

		if (sprite->needs != needs || (cost > clocks_left && written))
			break;
		__builtin_prefetch((const char *)sprite + SE_PREFETCH_BYTES);
		__builtin_prefetch((char *)&records[written] + SE_PREFETCH_BYTES, 1);
		clocks_left -= cost;
		records[written] = *record;
		extents[written] =
			(struct drm_spriteengine_extent){ record->y,
							  (int16_t)(record->y + rows - 1) };
	}
	b->clocks_left = clocks_left;
	b->sprites_written += written;
	return written;
}

static bool add_sprites(struct builder *b, const struct se_command *command)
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
	for (uint32_t done = 0; done < run.count;) {
		struct drm_spriteengine_pass *pass =
			open_sprite_pass(b, command, run_sprite(run, done));

		if (!pass)
			return false;
		/* Said twice, so that the compiler makes a tighter loop for unsorted sprites. */
		if (run.order)
			pass->sprite_count = write_sprites(b, run, done);
		else
			pass->sprite_count = write_sprites(
				b, (struct run){ run.sprites, NULL, run.first, run.count }, done);
		done += pass->sprite_count;
	}
	return true;
}

static bool add_command(struct builder *b, const struct se_command *command)
{
	switch (command->kind) {
	case SE_COMMAND_CLEAR:
		return add_clear(b, command->target);
	case SE_COMMAND_FILL:
		return add_pass(b, command->target, &command->pass, 1 + command->target->width / 8);
	case SE_COMMAND_LAYER:
		return add_layer(b, command);
	default:
		return add_sprites(b, command);
	}
}

/* The buffers follow the arrays' capacities, so they too stop growing once the game is warm. */
static bool prepare_buffers(struct builder *b)
{
	se_engine *se = b->se;
	struct se_draw_list *list = &se->list;
	struct se_buffer *sprites = &list->sprite_buffers[se_slot(se)];
	struct se_buffer *transforms = &list->transform_buffers[se_slot(se)];
	size_t capacity = list->sprites.capacity;
	size_t record_bytes =
		roundup(capacity * sizeof(*b->records), DRM_SPRITEENGINE_OFFSET_ALIGN);
	size_t transform_size = sizeof(struct drm_spriteengine_transform);

	if (!se_store_prepare(se) ||
	    !se_buffer_reserve(se, sprites, DRM_SPRITEENGINE_TYPE_SPRITE_LIST,
			       record_bytes + capacity * sizeof(*b->extents)) ||
	    !se_buffer_reserve(se, transforms, DRM_SPRITEENGINE_TYPE_TABLE,
			       list->transforms.capacity * transform_size))
		return false;

	b->records = sprites->map;
	b->extents = capacity ? (void *)((char *)sprites->map + record_bytes) : NULL;
	b->record_binding = (struct drm_spriteengine_binding){ sprites->handle, 0 };
	b->extent_binding = (struct drm_spriteengine_binding){ sprites->handle, record_bytes };
	b->transform_handle = transforms->handle;
	if (list->transforms.count)
		memcpy(transforms->map, list->transforms.items,
		       list->transforms.count * transform_size);
	return true;
}

/* Tile tables come first: bringing them up to date can store pixels, and so move the store. */
static bool prepare_layers(const struct se_draw_list *list)
{
	for (size_t i = 0; i < list->commands.count; i++)
		if (list->commands.items[i].layer &&
		    !se_layer_prepare(list->commands.items[i].layer))
			return false;
	return true;
}

static bool build_jobs(se_engine *se, bool ends_frame)
{
	struct se_draw_list *list = &se->list;
	struct se_surface *screen = se_screen(se);
	struct builder b;

	b.se = se;
	b.target = NULL;
	b.sprites_written = 0;
	if (!prepare_layers(list) || !prepare_buffers(&b))
		return false;
	for (size_t i = 0; i < list->commands.count; i++)
		if (!add_command(&b, &list->commands.items[i]))
			return false;
	if (!end_job(&b))
		return false;
	/* A frame with nothing in it still has to be cleared. */
	return !ends_frame || !screen->blank || se_jobs_start(se, screen, b.passes, 0);
}

bool se_list_submit(se_engine *se, bool ends_frame)
{
	struct se_draw_list *list = &se->list;
	bool built;

	se_list_end_run(se);
	se_budget_apply(se, ends_frame);

	list->submitting = true;
	built = build_jobs(se, ends_frame);
	list->submitting = false;

	se_jobs_end_batch(se, ends_frame && built);
	list->sprites.count = list->transforms.count = list->commands.count = list->run_start = 0;
	/* The game may take the error and go on, and then this slot is written again. */
	if (!built && se_usable(se))
		se_jobs_wait_for_all(se);
	return built;
}
