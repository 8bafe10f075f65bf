/* SPDX-License-Identifier: MIT */
/* Turns the draw list into passes and jobs, within the card's limits on both. */
#include "draw/builder.h"
#include "draw/cost.h"
#include "tiles/tiles.h"

#define MAX_PASSES DRM_SPRITEENGINE_MAX_PASSES

/* What starting a pass in a band may cost, besides its colour table. */
#define PASS_START_CLOCKS 256

static bool end_job(struct se_builder *b)
{
	struct se_surface *target = b->target;

	b->target = NULL;
	return !target || se_jobs_start(b->se, target, b->passes, b->pass_count);
}

static void begin_job(struct se_builder *b, struct se_surface *target)
{
	b->target = target;
	b->pass_count = 0;
	b->clocks_left = (int64_t)b->se->device->card.watchdog_clocks * 7 / 8 -
			 target->width * target->height / 2;
}

static int64_t pass_start_cost(const struct se_builder *b, const struct drm_spriteengine_pass *pass)
{
	int64_t pixels = (int64_t)b->target->width * (pass->clip_bottom - pass->clip_top);
	int64_t bands = 2 + 2 * pixels / b->se->device->card.band_pixels;

	return bands * (PASS_START_CLOCKS + pass->colours / 4);
}

bool se_builder_make_room(struct se_builder *b, struct se_surface *target,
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

static bool add_pass(struct se_builder *b, struct se_surface *target,
		     const struct drm_spriteengine_pass *pass, int64_t row_cost)
{
	if (!se_builder_make_room(b, target, pass, row_cost * (pass->clip_bottom - pass->clip_top)))
		return false;
	b->passes[b->pass_count++] = *pass;
	return true;
}

static bool add_clear(struct se_builder *b, struct se_surface *target)
{
	target->blank = true;
	if (b->target != target && !end_job(b))
		return false;
	begin_job(b, target);
	return true;
}

static bool add_layer(struct se_builder *b, const struct se_command *command)
{
	struct drm_spriteengine_pass pass = command->pass;

	if (pass.flags & DRM_SPRITEENGINE_PASS_PER_LINE)
		pass.transforms.handle = b->transform_handle;
	return se_layer_bind(command->layer, &pass) &&
	       add_pass(b, command->target, &pass, se_map_row_cost(&pass));
}

static bool add_command(struct se_builder *b, const struct se_command *command)
{
	switch (command->kind) {
	case SE_COMMAND_CLEAR:
		return add_clear(b, command->target);
	case SE_COMMAND_FILL:
		return add_pass(b, command->target, &command->pass, 1 + command->target->width / 8);
	case SE_COMMAND_LAYER:
		return add_layer(b, command);
	default:
		return se_builder_add_sprites(b, command);
	}
}

/* The buffers follow the arrays' capacities, so they too stop growing once the game is warm. */
static bool prepare_buffers(struct se_builder *b)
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
	struct se_builder b;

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
	se_list_drop_hidden(list);
	se_budget_apply(se, ends_frame);

	list->submitting = true;
	built = build_jobs(se, ends_frame);
	list->submitting = false;

	se_jobs_end_batch(se, ends_frame && built);
	list->sprites.count = list->transforms.count = list->commands.count = list->run_start = 0;
	list->next_records = list->sprite_buffers[(se->frame + ends_frame) % SE_SLOTS].map;
	/* The game may take the error and go on, and then this slot is written again. */
	if (!built && se_usable(se))
		se_jobs_wait_for_all(se);
	return built;
}
