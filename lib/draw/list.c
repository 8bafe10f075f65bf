/* SPDX-License-Identifier: MIT */
#include "core/engine.h"

#include <stdlib.h>

bool se_list_grow(se_engine *se)
{
	struct se_draw_list *list = &se->list;
	size_t wanted = list->sprites.count + 1;

	if (wanted > DRM_SPRITEENGINE_MAX_SPRITES)
		return se_fail(se, "se_draw: a frame shows more than %d sprites",
			       DRM_SPRITEENGINE_MAX_SPRITES);
	return (SE_ARRAY_RESERVE(list->keys, wanted) && SE_ARRAY_RESERVE(list->sprites, wanted)) ||
	       se_fail_memory(se);
}

struct se_listed_sprite *se_list_add_sprite(se_engine *se, float key)
{
	struct se_draw_list *list = &se->list;

	if (list->sprites.count == list->sprites.capacity && !se_list_grow(se))
		return NULL;
	list->keys.items[list->sprites.count] = key;
	return &list->sprites.items[list->sprites.count++];
}

static struct se_command *push_command(se_engine *se, enum se_command_kind kind,
				       struct se_bounds clip)
{
	struct se_command *command = SE_ARRAY_PUSH(se->list.commands);

	if (!command) {
		se_fail_memory(se);
		return NULL;
	}
	*command = (struct se_command){
		.kind = kind,
		.target = se->view.target,
		.pass = { .clip_left = clip.left,
			  .clip_top = clip.top,
			  .clip_right = clip.right,
			  .clip_bottom = clip.bottom },
	};
	return command;
}

void se_list_end_run(se_engine *se)
{
	struct se_draw_list *list = &se->list;
	struct se_command *command = NULL;
	uint64_t cost = list->run_cost;

	list->run_cost = 0;
	if (list->run_start < list->sprites.count && !se_bounds_empty(se->view.clip))
		command = push_command(se, SE_COMMAND_SPRITES, se->view.clip);
	if (!command) {
		list->sprites.count = list->run_start;
		return;
	}
	command->pass.kind = DRM_SPRITEENGINE_KIND_SPRITES;
	command->pass.first_sprite = list->run_start;
	command->pass.sprite_count = list->sprites.count - list->run_start;
	command->cost = cost;
	command->sorted = se->view.order != SE_SORT_NONE;
	list->run_start = list->sprites.count;
}

struct se_command *se_list_add(se_engine *se, enum se_command_kind kind, struct se_bounds clip)
{
	se_list_end_run(se);
	return se_bounds_empty(clip) ? NULL : push_command(se, kind, clip);
}

void se_list_release(se_engine *se)
{
	struct se_draw_list *list = &se->list;

	for (int slot = 0; slot < SE_SLOTS; slot++) {
		se_buffer_destroy(se, &list->sprite_buffers[slot]);
		se_buffer_destroy(se, &list->transform_buffers[slot]);
	}
	free(list->sprites.items);
	free(list->keys.items);
	free(list->transforms.items);
	free(list->commands.items);
	free(list->sort_space.items);
	free(list->group_space.items);
}
