/* SPDX-License-Identifier: MIT */
/* The channel model: the player, then one sprite in rotation, then the best for each open slot. */
#include "schedule/scheduler.h"

#include <string.h>

struct planner {
	se_scheduler *scheduler;
	const se_channel_sprite *sprites;
	se_channel_rules rules;
	uint64_t steps;
};

/* The open lines of a channel between two sprites, either of which may be SE_NO_SPRITE. */
struct slot {
	int channel;
	size_t above, below;
};

static se_showing_lines on_screen(const struct planner *planner, size_t sprite)
{
	const se_channel_sprite *outline = &planner->sprites[sprite];
	int top = MAX(outline->y, 0);
	int64_t bottom = MIN((int64_t)outline->y + outline->height, planner->rules.lines);

	return (se_showing_lines){ .top = top, .lines = (int)MAX(bottom - top, 0) };
}

/* What would show of a sprite in a slot, after paying for both moves. */
static se_showing_lines judge(const struct planner *planner, struct slot slot, size_t sprite)
{
	const se_showing_lines *shown = planner->scheduler->shown.items;
	const se_channel_sprite *sprites = planner->sprites;
	se_showing_lines whole = on_screen(planner, sprite);
	int64_t top = whole.top, bottom = whole.top + whole.lines;
	int x = sprites[sprite].x, step = planner->rules.step;

	if (slot.above != SE_NO_SPRITE)
		top = MAX(top, shown[slot.above].top + shown[slot.above].lines +
				       se_move_lines(sprites[slot.above].x, x, step));
	if (slot.below != SE_NO_SPRITE)
		bottom = MIN(bottom,
			     shown[slot.below].top - se_move_lines(x, sprites[slot.below].x, step));
	if (top >= bottom)
		return (se_showing_lines){ 0 };
	return (se_showing_lines){ slot.channel, (int)top, (int)(bottom - top) };
}

static void place(struct planner *planner, struct slot slot, size_t sprite)
{
	se_scheduler *scheduler = planner->scheduler;
	struct se_channel *channel = &scheduler->channels.items[slot.channel];

	scheduler->shown.items[sprite] = judge(planner, slot, sprite);
	scheduler->below.items[sprite] = slot.below;
	if (slot.above == SE_NO_SPRITE)
		channel->first = sprite;
	else
		scheduler->below.items[slot.above] = sprite;
	channel->count++;
}

static bool has_room(const struct planner *planner, int channel)
{
	return planner->scheduler->channels.items[channel].count <
	       planner->rules.sprites_per_channel;
}

static struct slot top_slot(const struct planner *planner, int channel)
{
	return (struct slot){ channel, SE_NO_SPRITE,
			      planner->scheduler->channels.items[channel].first };
}

/* Moves to the next slot down, if there is one. */
static bool descend(const struct planner *planner, struct slot *slot)
{
	if (slot->below == SE_NO_SPRITE)
		return false;
	slot->above = slot->below;
	slot->below = planner->scheduler->below.items[slot->above];
	return true;
}

/* On the first channel that shows it whole. Only a lone channel can fail to, and shows the most. */
static void place_first_chance(struct planner *planner, size_t sprite)
{
	struct slot best = { 0 };
	int most = 0, whole = on_screen(planner, sprite).lines;

	for (int channel = 0; channel < planner->rules.channels && most < whole; channel++) {
		struct slot slot = top_slot(planner, channel);

		for (bool open = has_room(planner, channel); open; open = descend(planner, &slot)) {
			int lines = judge(planner, slot, sprite).lines;

			if (lines > most) {
				most = lines;
				best = slot;
			}
		}
	}
	if (most)
		place(planner, best, sprite);
}

/* Gives the slot to the first candidate with the most lines, and returns it or SE_NO_SPRITE. */
static size_t fill_slot(struct planner *planner, struct slot slot)
{
	size_t *candidates = planner->scheduler->candidates.items;
	size_t count = planner->scheduler->candidates.count, best = 0, sprite;
	int most = 0;

	for (size_t i = 0; i < count; i++) {
		int lines = judge(planner, slot, candidates[i]).lines;

		if (lines > most) {
			most = lines;
			best = i;
		}
	}
	planner->steps += count;
	if (!most)
		return SE_NO_SPRITE;
	sprite = candidates[best];
	place(planner, slot, sprite);
	memmove(&candidates[best], &candidates[best + 1], (count - best - 1) * sizeof(*candidates));
	planner->scheduler->candidates.count--;
	return sprite;
}

/* False if it stopped short, so as to leave the cheap fill a step for each candidate. */
static bool fill_fairly(struct planner *planner)
{
	for (int channel = 0; channel < planner->rules.channels; channel++) {
		struct slot slot = top_slot(planner, channel);

		while (has_room(planner, channel) && planner->scheduler->candidates.count) {
			size_t placed;

			if (planner->steps + 2 * planner->scheduler->candidates.count >
			    planner->rules.work_cap)
				return false;
			placed = fill_slot(planner, slot);
			if (placed != SE_NO_SPRITE)
				slot.below = placed;
			else if (!descend(planner, &slot))
				break;
		}
	}
	return true;
}

/* The next channel with room after this one, going round, or -1. */
static int next_with_room(const struct planner *planner, int after)
{
	for (int i = 1; i <= planner->rules.channels; i++)
		if (has_room(planner, (after + i) % planner->rules.channels))
			return (after + i) % planner->rules.channels;
	return -1;
}

/* Deals the candidates to the channels. Each is judged once, in the slot nearest its middle. */
static void fill_cheaply(struct planner *planner)
{
	const se_scheduler *scheduler = planner->scheduler;
	int channel = -1;

	for (size_t i = 0; i < scheduler->candidates.count; i++) {
		size_t sprite = scheduler->candidates.items[i];
		se_showing_lines whole = on_screen(planner, sprite);
		struct slot slot;

		channel = next_with_room(planner, channel);
		if (channel < 0 || planner->steps == planner->rules.work_cap)
			return;
		slot = top_slot(planner, channel);
		while (slot.below != SE_NO_SPRITE &&
		       scheduler->shown.items[slot.below].top <= whole.top + whole.lines / 2)
			descend(planner, &slot);
		planner->steps++;
		if (judge(planner, slot, sprite).lines)
			place(planner, slot, sprite);
	}
}

/* Places the player, and puts the other sprites on screen in the queue and among the candidates. */
static void gather(struct planner *planner, size_t count)
{
	se_scheduler *scheduler = planner->scheduler;

	scheduler->candidates.count = 0;
	for (int channel = 0; channel < planner->rules.channels; channel++)
		scheduler->channels.items[channel] = (struct se_channel){ .first = SE_NO_SPRITE };

	for (size_t i = 0; i < count; i++) {
		const se_channel_sprite *sprite = &planner->sprites[i];

		scheduler->shown.items[i] = (se_showing_lines){ 0 };
		scheduler->turns.seats.items[i].key = 0;
		if (!on_screen(planner, i).lines)
			continue;
		if (sprite->player && !scheduler->channels.items[0].count) {
			place(planner, top_slot(planner, 0), i);
			continue;
		}
		/* Parts may not fit on the channels together, so each needs a turn of its own. */
		if (!se_turns_attend(&scheduler->turns, i, sprite->id))
			se_turns_attend(&scheduler->turns, i, 0);
		scheduler->candidates.items[scheduler->candidates.count++] = i;
	}
}

/* Serves the longest waiter, and takes it from among the candidates. */
static size_t take_first_chance(se_scheduler *scheduler)
{
	struct se_turns *turns = &scheduler->turns;
	size_t *candidates = scheduler->candidates.items;
	size_t place = 0, i = 0, sprite;

	if (!scheduler->candidates.count)
		return SE_NO_SPRITE;
	while (se_turns_in_line(turns, place)->frames_away)
		place++;
	se_turns_in_line(turns, place)->served = true;
	while (turns->seats.items[candidates[i]].waiter != turns->queue.items[place])
		i++;
	sprite = candidates[i];
	memmove(&candidates[i], &candidates[i + 1],
		(--scheduler->candidates.count - i) * sizeof(*candidates));
	return sprite;
}

static const char *settle_rules(se_channel_rules *rules)
{
	if (rules->channels < 0 || rules->channels > SE_MAX_CHANNELS)
		return "the number of channels is not within 1 to SE_MAX_CHANNELS";
	if (rules->sprites_per_channel < 0 || rules->step < 0 || rules->lines < 0)
		return "the sprites per channel, the step or the number of lines is negative";
	*rules = (se_channel_rules){
		.channels = rules->channels ? rules->channels : 2,
		.sprites_per_channel = rules->sprites_per_channel ? rules->sprites_per_channel : 5,
		.step = rules->step ? rules->step : 1,
		.lines = rules->lines ? rules->lines : 192,
		.work_cap = rules->work_cap ? rules->work_cap : UINT64_MAX,
	};
	return NULL;
}

static bool reserve(se_scheduler *scheduler, size_t count, size_t channels)
{
	return se_turns_begin(&scheduler->turns, count) &&
	       SE_ARRAY_RESERVE(scheduler->channels, channels) &&
	       SE_ARRAY_RESERVE(scheduler->lists, channels) &&
	       SE_ARRAY_RESERVE(scheduler->below, count) &&
	       SE_ARRAY_RESERVE(scheduler->candidates, count) &&
	       SE_ARRAY_RESERVE(scheduler->shown, count) &&
	       SE_ARRAY_RESERVE(scheduler->stretches, 3 * count + channels);
}

se_channel_plan se_schedule_channels(se_scheduler *scheduler, const se_channel_sprite *sprites,
				     size_t count, se_channel_rules rules)
{
	struct planner planner = { .scheduler = scheduler, .sprites = sprites, .rules = rules };
	se_channel_plan plan = { .error = settle_rules(&planner.rules) };

	if (plan.error)
		return plan;
	if (!scheduler)
		return (se_channel_plan){ .error = SE_NO_SCHEDULER };
	if (!reserve(scheduler, count, planner.rules.channels))
		return (se_channel_plan){ .error = SE_NO_MEMORY };

	gather(&planner, count);
	plan.first_chance = take_first_chance(scheduler);
	se_turns_end(&scheduler->turns);
	if (plan.first_chance != SE_NO_SPRITE)
		place_first_chance(&planner, plan.first_chance);
	plan.capped = !fill_fairly(&planner);
	if (plan.capped)
		fill_cheaply(&planner);

	se_channels_write_lists(scheduler, sprites, planner.rules);
	plan.channels = planner.rules.channels;
	plan.lists = scheduler->lists.items;
	plan.shown = scheduler->shown.items;
	plan.steps = planner.steps;
	return plan;
}
