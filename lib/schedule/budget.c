/* SPDX-License-Identifier: MIT */
/* The budget model: whole sprites, from the front of the queue, for as long as they fit. */
#include "schedule/scheduler.h"

#define LOOK_AHEAD 8

/* Seats a claim. True if it is the first of its character. */
static bool attend(struct se_turns *turns, const se_claim *claims, size_t i, size_t count)
{
	struct se_seat *seats = turns->seats.items;

	if (claims[i].with_previous && i) {
		seats[i] = (struct se_seat){ .waiter = seats[i - 1].waiter };
		return false;
	}
	/* It waits as nobody, so that a HUD does not renumber the unnamed. */
	if (claims[i].pinned && !claims[i].id) {
		seats[i] = (struct se_seat){ 0 };
		return true;
	}
	if (seats[i].key != claims[i].id && claims[i].id && i + 2 * LOOK_AHEAD < count)
		se_turns_expect(turns, claims[i + LOOK_AHEAD].id, claims[i + 2 * LOOK_AHEAD].id);
	return se_turns_attend(turns, i, claims[i].id);
}

/* Adds up each character's cost, and serves the pinned ones. */
static void gather(se_scheduler *scheduler, const se_claim *claims, size_t count,
		   se_budget_plan *plan)
{
	struct se_turns *turns = &scheduler->turns;
	uint64_t *costs = scheduler->costs.items, wanted = 0, pinned = 0;

	for (size_t i = 0; i < count; i++) {
		bool first = attend(turns, claims, i, count);
		uint32_t number = turns->seats.items[i].waiter;
		struct se_waiter *waiter = &turns->waiters.items[number];
		uint64_t earlier_parts = first ? 0 : costs[number];

		if (claims[i].pinned && !waiter->served) {
			waiter->served = true;
			pinned += earlier_parts;
		}
		if (waiter->served)
			pinned += claims[i].cost;
		costs[number] = earlier_parts + claims[i].cost;
		wanted += claims[i].cost;
	}
	plan->wanted = wanted;
	plan->used = pinned;
}

/* One that does not fit keeps its place, and smaller ones behind it use up what is left. */
static uint64_t serve(const se_scheduler *scheduler, uint64_t used, uint64_t budget)
{
	const struct se_turns *turns = &scheduler->turns;
	bool longest_waiter = true;

	for (size_t place = 0; place < turns->queue.count; place++) {
		struct se_waiter *waiter = se_turns_in_line(turns, place);
		uint64_t with_it;

		if (waiter->frames_away || waiter->served)
			continue;
		with_it = used + scheduler->costs.items[turns->queue.items[place]];
		if (longest_waiter || with_it <= budget) {
			waiter->served = true;
			used = with_it;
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
	const struct se_seat *seats;
	bool *drawn;

	if (!scheduler)
		return (se_budget_plan){ .error = SE_NO_SCHEDULER };
	if (!se_turns_begin(&scheduler->turns, count) ||
	    !SE_ARRAY_RESERVE(scheduler->drawn, count) ||
	    !SE_ARRAY_RESERVE(scheduler->costs, scheduler->turns.waiters.capacity))
		return (se_budget_plan){ .error = SE_NO_MEMORY };

	gather(scheduler, claims, count, &plan);
	plan.used = serve(scheduler, plan.used, budget);
	plan.over = plan.used > budget;

	waiters = scheduler->turns.waiters.items;
	seats = scheduler->turns.seats.items;
	plan.drawn = drawn = scheduler->drawn.items;
	for (size_t i = 0; i < count; i++) {
		drawn[i] = waiters[seats[i].waiter].served;
		plan.left_out += !drawn[i];
	}
	se_turns_end(&scheduler->turns);
	return plan;
}
