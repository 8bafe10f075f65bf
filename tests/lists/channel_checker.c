/* SPDX-License-Identifier: MIT */
#include "channel_checker.h"

#define OPEN (-1)

/* Which sprite each channel draws on each line. */
struct board {
	const struct screenful *screen;
	int owner[MOST_CHANNELS][MOST_LINES];
	int used[MOST_CHANNELS];
	bool placed[MOST_SPRITES];
};

static bool has_line(const se_channel_sprite *sprite, int line)
{
	return line >= sprite->y && line - sprite->y < sprite->height;
}

int lines_on_screen(const struct screenful *screen, int sprite)
{
	int lines = 0;

	for (int line = 0; line < screen->rules.lines; line++)
		lines += has_line(&screen->sprites[sprite], line);
	return lines;
}

static void play_draw(const struct screenful *screen, se_stretch draw, int x, int channel,
		      se_showing_lines *seen)
{
	const se_channel_sprite *sprite;

	assert_in_range(draw.sprite, 0, screen->count - 1);
	sprite = &screen->sprites[draw.sprite];
	assert_int_equal(draw.id, sprite->id);
	assert_int_equal(x, sprite->x);
	assert_true(has_line(sprite, draw.top) && has_line(sprite, draw.top + draw.lines - 1));
	assert_int_equal(seen[draw.sprite].lines, 0);
	seen[draw.sprite] = (se_showing_lines){ channel, draw.top, draw.lines };
}

static void play_list(const struct screenful *screen, se_channel_list list, int channel,
		      se_showing_lines *seen)
{
	int line = 0, draws = 0, x = list.stretches[0].x, step = screen->rules.step;

	for (size_t i = 0; i < list.count; i++) {
		se_stretch stretch = list.stretches[i];

		assert_int_equal(stretch.top, line);
		assert_true(stretch.lines > 0);
		line += stretch.lines;
		for (int moved = 0; stretch.kind == SE_STRETCH_MOVE && moved < stretch.lines;
		     moved++) {
			assert_int_not_equal(x, stretch.x);
			if (abs(stretch.x - x) <= step)
				x = stretch.x;
			else
				x += stretch.x > x ? step : -step;
		}
		assert_int_equal(x, stretch.x);
		if (stretch.kind == SE_STRETCH_DRAW) {
			play_draw(screen, stretch, x, channel, seen);
			draws++;
		}
	}
	assert_int_equal(line, screen->rules.lines);
	assert_in_range(draws, 0, screen->rules.sprites_per_channel);
}

void assert_legal(const struct screenful *screen, se_channel_plan plan)
{
	se_showing_lines seen[MOST_SPRITES] = { 0 };

	assert_null(plan.error);
	assert_int_equal(plan.channels, screen->rules.channels);
	for (int channel = 0; channel < plan.channels; channel++)
		play_list(screen, plan.lists[channel], channel, seen);
	if (screen->count)
		assert_memory_equal(plan.shown, seen, screen->count * sizeof(*seen));
}

/* Whether the channel can get from its nearest drawn line that way to the sprite on this line. */
static bool can_reach(const struct board *board, int channel, int sprite, int line, int way)
{
	const struct screenful *screen = board->screen;

	for (int at = line + way, blank = 0; at >= 0 && at < screen->rules.lines;
	     at += way, blank++)
		if (board->owner[channel][at] != OPEN)
			return blank * screen->rules.step >=
			       abs(screen->sprites[board->owner[channel][at]].x -
				   screen->sprites[sprite].x);
	return true;
}

/* Counts the lines that a sprite would show in the slot that starts here, and may take them. */
static int try_slot(struct board *board, int channel, int start, int sprite, bool take)
{
	const struct screenful *screen = board->screen;
	int shown[MOST_LINES], count = 0;

	if (board->placed[sprite] || board->used[channel] == screen->rules.sprites_per_channel)
		return 0;
	for (int line = start; line < screen->rules.lines && board->owner[channel][line] == OPEN;
	     line++)
		if (has_line(&screen->sprites[sprite], line) &&
		    can_reach(board, channel, sprite, line, -1) &&
		    can_reach(board, channel, sprite, line, 1))
			shown[count++] = line;
	if (!take || !count)
		return count;
	for (int i = 0; i < count; i++)
		board->owner[channel][shown[i]] = sprite;
	board->placed[sprite] = true;
	board->used[channel]++;
	return count;
}

static bool starts_slot(const struct board *board, int channel, int line)
{
	return board->owner[channel][line] == OPEN &&
	       (!line || board->owner[channel][line - 1] != OPEN);
}

static void give_first_chance(struct board *board, int sprite)
{
	for (int lines = lines_on_screen(board->screen, sprite); lines > 0; lines--)
		for (int channel = 0; channel < board->screen->rules.channels; channel++)
			for (int line = 0; line < board->screen->rules.lines; line++)
				if (starts_slot(board, channel, line) &&
				    try_slot(board, channel, line, sprite, false) == lines) {
					try_slot(board, channel, line, sprite, true);
					return;
				}
}

static bool fill_one_slot(struct board *board)
{
	for (int channel = 0; channel < board->screen->rules.channels; channel++) {
		for (int line = 0; line < board->screen->rules.lines; line++) {
			int best = 0, most = 0;

			for (int i = 0;
			     starts_slot(board, channel, line) && i < board->screen->count; i++) {
				int lines = try_slot(board, channel, line, i, false);

				if (most < lines) {
					most = lines;
					best = i;
				}
			}
			if (most)
				return try_slot(board, channel, line, best, true);
		}
	}
	return false;
}

void assert_best_fill(const struct screenful *screen, se_channel_plan plan)
{
	struct board board = { .screen = screen };
	int planned[MOST_CHANNELS][MOST_LINES];

	memset(board.owner, OPEN, sizeof(board.owner));
	for (int i = 0; i < screen->count && !board.used[0]; i++)
		if (screen->sprites[i].player)
			try_slot(&board, 0, 0, i, true);
	if (plan.first_chance != SE_NO_SPRITE)
		give_first_chance(&board, (int)plan.first_chance);
	while (fill_one_slot(&board))
		;

	memset(planned, OPEN, sizeof(planned));
	for (int i = 0; i < screen->count; i++)
		for (int line = 0; line < plan.shown[i].lines; line++)
			planned[plan.shown[i].channel][plan.shown[i].top + line] = i;
	assert_true(!memcmp(planned, board.owner, sizeof(planned)));
}
