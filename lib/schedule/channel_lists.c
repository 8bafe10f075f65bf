/* SPDX-License-Identifier: MIT */
#include "schedule/scheduler.h"

/* Where a list has got to. */
struct pen {
	se_stretch *next;
	int line, x;
};

static void add(struct pen *pen, se_stretch stretch)
{
	if (!stretch.lines)
		return;
	stretch.top = pen->line;
	stretch.x = pen->x;
	pen->line += stretch.lines;
	*pen->next++ = stretch;
}

void se_channels_write_lists(se_scheduler *scheduler, const se_channel_sprite *sprites,
			     se_channel_rules rules)
{
	se_stretch *start = scheduler->stretches.items;

	for (int channel = 0; channel < rules.channels; channel++) {
		size_t sprite = scheduler->channels.items[channel].first;
		struct pen pen = { .next = start,
				   .x = sprite == SE_NO_SPRITE ? 0 : sprites[sprite].x };

		for (; sprite != SE_NO_SPRITE; sprite = scheduler->below.items[sprite]) {
			se_showing_lines shown = scheduler->shown.items[sprite];
			int move = (int)se_move_lines(pen.x, sprites[sprite].x, rules.step);

			pen.x = sprites[sprite].x;
			add(&pen, (se_stretch){ SE_STRETCH_MOVE, .lines = move });
			add(&pen, (se_stretch){ SE_STRETCH_SLEEP, .lines = shown.top - pen.line });
			add(&pen, (se_stretch){ SE_STRETCH_DRAW, .lines = shown.lines,
						.sprite = sprite, .id = sprites[sprite].id });
		}
		add(&pen, (se_stretch){ SE_STRETCH_SLEEP, .lines = rules.lines - pen.line });
		scheduler->lists.items[channel] = (se_channel_list){ start, pen.next - start };
		start = pen.next;
	}
}
