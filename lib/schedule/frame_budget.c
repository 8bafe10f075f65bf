/* SPDX-License-Identifier: MIT */
#include "core/engine.h"
#include "schedule/cost_model.h"

#include <stdlib.h>

/*
 * When sprites have to be left out anyway, this much of their room is kept for the
 * model's error.
 */
#define MARGIN 0.03

void se_set_budget(se_engine *se, se_budget budget)
{
	if (!se_usable(se))
		return;
	if (budget.fps < 0) {
		se_fail(se, "se_set_budget: %d frames a second is negative", budget.fps);
		return;
	}
	if (!se->budget.scheduler)
		se->budget.scheduler = se_scheduler_create();
	if (se->budget.scheduler)
		se->budget.wanted = budget;
	else
		se_fail_memory(se);
}

se_load se_frame_load(const se_engine *se)
{
	return se ? se->budget.load : (se_load){ 0 };
}

void se_budget_release(struct se_frame_budget *budget)
{
	se_scheduler_free(budget->scheduler);
	free(budget->claims.items);
	free(budget->left_out_ids.items);
}

/* Makes a claim for each of a command's sprites, and returns their cost. */
static uint64_t claim_sprites(se_engine *se, const struct se_command *command)
{
	const struct drm_spriteengine_pass *pass = &command->pass;
	const struct se_listed_sprite *sprites = se->list.sprites.items + pass->first_sprite;
	se_claim *claims = se->budget.claims.items + pass->first_sprite;
	struct se_bounds clip = se_pass_clip(pass);
	int lanes_log2 = __builtin_ctz(se->device->card.lanes);
	/* A canvas keeps its contents, so a sprite left out of one would be gone for good. */
	bool into_canvas = command->target != se_screen(se);
	uint64_t total = 0;

	for (uint32_t i = 0, count = pass->sprite_count; i < count; i++) {
		const struct se_listed_sprite *sprite = &sprites[i];
		uint32_t cost = se_predict_sprite(&se->list, &sprite->record, clip, lanes_log2);

		claims[i] = (se_claim){
			.id = into_canvas ? 0 : sprite->id,
			.cost = cost,
			.pinned = into_canvas | sprite->pinned,
			.with_previous = sprite->with_previous,
		};
		total += cost;
	}
	return total;
}

/* Charges all but the sprites themselves to the prediction, and returns what those would cost. */
static uint64_t survey(se_engine *se, struct se_prediction *prediction)
{
	const struct drm_spriteengine_query *card = &se->device->card;
	const struct se_surface *target = NULL;
	uint64_t claimed = 0;

	for (size_t i = 0; i < se->list.commands.count; i++) {
		const struct se_command *command = &se->list.commands.items[i];

		if (command->target != target)
			prediction->rest += se_predict_target(
				card, command->target,
				command->target->blank || command->kind == SE_COMMAND_CLEAR);
		target = command->target;
		if (command->kind == SE_COMMAND_SPRITES) {
			prediction->sprites += se_predict_pass(card, command);
			claimed += claim_sprites(se, command);
		} else {
			prediction->rest += se_predict_pass(card, command);
		}
	}
	return claimed;
}

/* Closes up the list over the sprites that are not drawn, and returns how many ids it noted. */
static size_t leave_out(struct se_draw_list *list, const bool *drawn, uint32_t *ids)
{
	size_t kept = 0, noted = 0, kept_commands = 0;

	for (size_t i = 0; i < list->commands.count; i++) {
		struct se_command *command = &list->commands.items[kept_commands++];
		struct drm_spriteengine_pass *pass = &command->pass;
		size_t first, end;

		*command = list->commands.items[i];
		if (command->kind != SE_COMMAND_SPRITES)
			continue;
		first = pass->first_sprite;
		end = first + pass->sprite_count;
		pass->first_sprite = kept;
		for (size_t at = first; at < end; at++) {
			if (drawn[at])
				se_list_move_sprite(list, kept++, at);
			else if (!list->sprites.items[at].with_previous)
				ids[noted++] = list->sprites.items[at].id;
		}
		pass->sprite_count = kept - pass->first_sprite;
		kept_commands -= !pass->sprite_count;
	}
	list->commands.count = kept_commands;
	list->sprites.count = list->run_start = kept;
	return noted;
}

static void schedule(se_engine *se, struct se_prediction *prediction, uint64_t claimed)
{
	struct se_frame_budget *budget = &se->budget;
	double factor = se_correction_factor(&budget->for_sprites);
	double fixed = (double)prediction->rest * se_correction_factor(&budget->for_rest) +
		       (double)prediction->sprites * factor;
	se_load load = {
		.budget = se_budget_clocks(se),
		.wanted = (uint64_t)(fixed + (double)claimed * factor),
		.left_out_ids = budget->left_out_ids.items,
	};
	double room = MAX((double)load.budget - fixed, 0) / factor * (1 - MARGIN);
	se_budget_plan plan =
		se_schedule_budget(budget->scheduler, budget->claims.items, se->list.sprites.count,
				   load.wanted <= load.budget ? claimed : (uint64_t)room);

	if (plan.error) {
		se_fail_memory(se);
		return;
	}
	load.used = (uint64_t)(fixed + (double)plan.used * factor);
	load.over = load.used > load.budget;
	if (plan.left_out)
		load.left_out = leave_out(&se->list, plan.drawn, budget->left_out_ids.items);
	prediction->sprites += plan.used;
	budget->load = load;
}

void se_budget_apply(se_engine *se, bool ends_frame)
{
	struct se_frame_budget *budget = &se->budget;
	struct se_prediction *prediction = &budget->predictions[se->frame % SE_BUDGET_HISTORY];
	size_t count = se->list.sprites.count;
	uint64_t claimed;

	if (ends_frame)
		budget->load = (se_load){ 0 };
	if (!se_budget_is_on(budget))
		return;
	if (!SE_ARRAY_RESERVE(budget->claims, count) ||
	    (ends_frame && !SE_ARRAY_RESERVE(budget->left_out_ids, count))) {
		se_fail_memory(se);
		return;
	}
	if (prediction->frame != se->frame)
		*prediction = (struct se_prediction){ .frame = se->frame };
	claimed = survey(se, prediction);
	if (ends_frame)
		schedule(se, prediction, claimed);
	else
		prediction->sprites += claimed;
}
