/* SPDX-License-Identifier: MIT */
/* The frame loop and the clock. */
#include "core/engine.h"

#include <errno.h>

int se_wait_shown(se_engine *se)
{
	struct se_showing *showing = &se->showing;
	struct se_vblank vblank;
	uint32_t vblanks = 1;
	int error;

	if (!showing->pending)
		return 1;
	showing->pending = false;
	/* The thread sleeps once a frame, here, and finds the jobs ended when it wakes. */
	error = se->device->ops->wait_shown(se->device, &vblank);
	if (error) {
		se_fail_device(se, error, "show a frame");
		return 1;
	}
	if (!se_jobs_wait_for_frame(se, showing->frames))
		return 1;

	if (!showing->frames++)
		showing->first = vblank;
	else if (vblank.resumed)
		showing->first.nanoseconds += vblank.nanoseconds - showing->last.nanoseconds -
					      SE_SECOND / SE_TICKS_PER_SECOND;
	else
		vblanks = vblank.sequence - showing->last.sequence;
	showing->late += vblanks > 1;
	showing->last = vblank;
	return SE_CLAMP(vblanks, 1, SE_MAX_TICKS);
}

/*
 * The frame goes to the card before the wait for the one ahead of it, so the card draws while the
 * game prepares the next. Returns the ticks that have passed.
 */
static int present(se_engine *se)
{
	int ticks, error;

	if (se->show_statistics)
		se_draw_statistics(se);
	if (!se_list_submit(se, true)) {
		se_screen(se)->blank = true;
		return 0;
	}
	ticks = se_wait_shown(se);
	if (!se_usable(se))
		return 0;

	error = se->device->ops->present(se->device, se_screen(se));
	if (error && error != -EINTR)
		return se_fail_device(se, error, "show a frame");
	se->quitting |= error == -EINTR;
	se->showing.pending = !error;
	se->frame++;
	se_screen(se)->blank = true;
	return ticks;
}

static bool is_running(const se_engine *se)
{
	return !se_error(se) && !se->quitting && (!se->frame_limit || se->frame < se->frame_limit);
}

bool se_frame(se_engine *se)
{
	int ticks = 1;

	if (!se_usable(se) || se_error(se))
		return false;
	if (se->begun)
		ticks = present(se);
	se->begun = false;
	if (!is_running(se))
		return false;

	ticks = se_input_begin_frame(se, se->config.repeatable ? 1 : ticks);
	se->ticks = se->paused ? 0 : ticks;
	if (se->frame)
		se->clock += se->ticks;
	se_target(se, NULL);
	se->begun = is_running(se);
	return se->begun;
}

void se_quit(se_engine *se)
{
	if (se)
		se->quitting = true;
}

int se_ticks(const se_engine *se)
{
	return se ? se->ticks : 0;
}

int64_t se_clock(const se_engine *se)
{
	return se ? se->clock : 0;
}

void se_pause(se_engine *se, bool paused)
{
	if (se)
		se->paused = paused;
}

bool se_finish(se_engine *se)
{
	return se_usable(se) && se_list_submit(se, false) && se_jobs_wait_for_all(se);
}
