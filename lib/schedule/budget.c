/* SPDX-License-Identifier: MIT */
/* The budget model: whole sprites, from the front of the queue, for as long as they fit. */
#include "schedule/scheduler.h"

/* Adds up each character's cost, and serves the pinned ones. */
static void gather(struct se_turns *turns, const se_claim *claims, size_t count,
		   se_budget_plan *plan)
{
	uint64_t wanted = 0, pinned = 0;

	for (size_t i = 0; i < count; i++) {
		const se_claim *claim = &claims[i];
		struct se_waiter *waiter;

		if (claim->with_previous && i)
			turns->of_sprite.items[i] = turns->of_sprite.items[i - 1];
		else if (claim->pinned &&
			 !claim->id) /* so that a HUD does not renumber the unnamed */
			turns->of_sprite.items[i] = 0;
		else
			se_turns_attend(turns, i, claim->id);
		waiter = se_turns_waiter(turns, i);
		if (claim->pinned && !waiter->served) {
			waiter->served = true;
			pinned += waiter->cost;
		}
		if (waiter->served)
			pinned += claim->cost;
		waiter->cost += claim->cost;
		wanted += claim->cost;
	}
	plan->wanted = wanted;
	plan->used = pinned;
}

/* One that does not fit keeps its place, and smaller ones behind it use up what is left. */
static uint64_t serve(const struct se_turns *turns, uint64_t used, uint64_t budget)
{
	bool longest_waiter = true;

	for (size_t place = 0; place < turns->queue.count; place++) {
		struct se_waiter *waiter = se_turns_in_line(turns, place);

		if (waiter->frames_away || waiter->served)
			continue;
		if (longest_waiter || used + waiter->cost <= budget) {
			waiter->served = true;
			used += waiter->cost;
		}
		longest_waiter = false;
	}
	return used;
}

se_budget_plan se_schedule_budget(se_scheduler *scheduler, const se_claim *claims, size_t count,
				  uint64_t budget)
{
	se_budget_plan plan = { 0 };
	const struct se_waiter *waiters;
	const uint32_t *of_sprite;
	bool *drawn;

	if (!scheduler)
		return (se_budget_plan){ .error = SE_NO_SCHEDULER };
	if (!se_turns_begin(&scheduler->turns, count) || !SE_ARRAY_RESERVE(scheduler->drawn, count))
		return (se_budget_plan){ .error = SE_NO_MEMORY };

	gather(&scheduler->turns, claims, count, &plan);
	plan.used = serve(&scheduler->turns, plan.used, budget);
	plan.over = plan.used > budget;

	waiters = scheduler->turns.waiters.items;
	of_sprite = scheduler->turns.of_sprite.items;
	plan.drawn = drawn = scheduler->drawn.items;
	for (size_t i = 0; i < count; i++) {
		drawn[i] = waiters[of_sprite[i]].served;
		plan.left_out += !drawn[i];
	}
	se_turns_end(&scheduler->turns);
	return plan;
}
