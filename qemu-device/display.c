// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Stands in for the card's output stage. A virtual-clock timer begins each vblank and sends the
 * interrupt. Only then, and only if the picture may have changed, a thread runs the scan-out RTL,
 * and the main loop pushes the result to the console, whose own refresh is too slow for a game.
 */
#include "qemu/osdep.h"
#include "hw/core/cpu.h"
#include "qemu/main-loop.h"
#include "system/runstate.h"
#include "system/tcg.h"

#include "card.h"

#define FRAME_NS (NANOSECONDS_PER_SECOND / 60)
#define BLANKING_US 1400
#define MOST_BLANKINGS 4
#define SHORTEST_BLANKING_NS (650 * SCALE_US)
#define PHASES 65536
#define MAX_MISSED_VBLANKS 600
#define FIRST_WIDTH 320
#define FIRST_HEIGHT 200

/* Counted from when the vblank was due, so the guest's timestamps are free of the host's jitter. */
uint32_t spriteengine_frame_phase(void *opaque)
{
	SpriteEngine *card = opaque;
	int64_t ns = qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL) - card->display.vblank_ns;

	return CLAMP(ns, 0, FRAME_NS - 1) * PHASES / FRAME_NS;
}

/* KVM halts its CPUs without telling us. */
static bool is_emulating(void)
{
	CPUState *cpu;

	RCU_READ_LOCK_GUARD();
	CPU_FOREACH(cpu)
		if (!qatomic_read(&cpu->halted))
			return tcg_enabled();
	return false;
}

/*
 * The guest starts its next frame now. It would wait for a running model at each register, and on
 * a host whose other core has the engine, for a core too.
 */
static void let_guest_finish(void)
{
	int blankings = 0;

	do
		g_usleep(BLANKING_US);
	while (++blankings < MOST_BLANKINGS && is_emulating());
}

static void *scan_out_thread(void *opaque)
{
	SpriteEngine *card = opaque;
	SpriteEngineDisplay *display = &card->display;

	/* Waking this thread must not take the core from a guest CPU. */
	pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){ 0 });
	rcu_register_thread();
	for (;;) {
		qemu_sem_wait(&display->start_scan);
		if (qatomic_read(&display->stopped))
			break;
		if (!display->skip_blanking)
			let_guest_finish();
		display->drawn =
			card->model.scan_out(card->sim, display->picture, display->latched.width,
					     display->latched.height, display->latched.width);
		qemu_bh_schedule(display->scan_done);
	}
	rcu_unregister_thread();
	return NULL;
}

static void show_picture(SpriteEngineDisplay *display)
{
	int width = display->latched.width, height = display->latched.height;
	DisplaySurface *surface = qemu_console_surface(display->console);

	display->frames_scanned++;
	/* One repeated row is no picture: it is how a driver blanks a display that stays on. */
	if (display->keep_picture && !display->latched.pitch)
		return;
	if (surface_width(surface) != width || surface_height(surface) != height) {
		qemu_console_resize(display->console, width, height);
		surface = qemu_console_surface(display->console);
	}
	memcpy(surface_data(surface), display->picture, (size_t)width * height * sizeof(uint32_t));
	display->blank = false;
	dpy_gfx_update_full(display->console);
}

static void show_black(SpriteEngineDisplay *display)
{
	DisplaySurface *surface = qemu_console_surface(display->console);

	if (display->blank || display->keep_picture)
		return;
	memset(surface_data(surface), 0, (size_t)surface_stride(surface) * surface_height(surface));
	display->blank = true;
	dpy_gfx_update_full(display->console);
}

/* Whether the guest has written to the frame or the cursor. Lets go of the big lock. */
static bool take_dirty_pages(SpriteEngine *card)
{
	const struct se_sim_display *latched = &card->display.latched;
	uint64_t frame = latched->base;
	uint64_t frame_bytes = (uint64_t)latched->pitch * (latched->height - 1) +
			       latched->width * sizeof(uint32_t);
	uint64_t cursor = latched->cursor_bytes ? latched->cursor_base : frame;
	uint64_t start = MIN(frame, cursor);
	uint64_t end = MAX(frame + frame_bytes, cursor + latched->cursor_bytes);
	g_autofree DirtyBitmapSnapshot *dirty = NULL;

	if (end > card->vram_bytes)
		return true;
	/* One snapshot for both, since taking it also clears the pages around it. */
	dirty = memory_region_snapshot_and_clear_dirty(&card->vram, start, end - start,
						       DIRTY_MEMORY_VGA);
	return memory_region_snapshot_get_dirty(&card->vram, dirty, frame, frame_bytes) ||
	       memory_region_snapshot_get_dirty(&card->vram, dirty, cursor, latched->cursor_bytes);
}

static bool needs_scan(SpriteEngine *card, uint32_t old_generation)
{
	const SpriteEngineDisplay *display = &card->display;

	return display->stale || display->latched.wants_crc ||
	       display->latched.generation != old_generation || take_dirty_pages(card);
}

static bool shows_a_mode(const struct se_sim_display *latched)
{
	return latched->enabled && latched->width && latched->width <= SE_HW_MAX_MODE_WIDTH &&
	       latched->height && latched->height <= SE_HW_MAX_MODE_HEIGHT;
}

static void begin_vblank(SpriteEngine *card)
{
	SpriteEngineDisplay *display = &card->display;
	int64_t due = (qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL) - display->vblank_ns) / FRAME_NS;

	display->vblank_ns += due * FRAME_NS;
	timer_mod(display->timer, display->vblank_ns + FRAME_NS);

	/*
	 * Count the vblanks that a busy host has missed, so that a late frame is seen to be late.
	 * While CRCs are wanted, count only frames that get one.
	 */
	if (display->latched.wants_crc)
		due = 1;
	for (due = MIN(due, MAX_MISSED_VBLANKS); due > 0; due--)
		card->model.vblank(card->sim);
	spriteengine_send_interrupt(card);
}

/* A vblank that the host is late for must not show a commit before the time when it was made. */
static bool wait_for_next_vblank(SpriteEngineDisplay *display)
{
	int64_t now = qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL);
	int64_t due = now - (now - display->vblank_ns) % FRAME_NS;

	if (display->commit_ns < due + SHORTEST_BLANKING_NS)
		return false;
	timer_mod(display->timer, due + FRAME_NS);
	return true;
}

static void tick(void *opaque)
{
	SpriteEngine *card = opaque;
	SpriteEngineDisplay *display = &card->display;
	uint32_t old_generation = display->latched.generation;

	/* The model would make us wait for the scan-out, and the guest for us. */
	display->vblank_owed = display->scanning;
	if (display->vblank_owed || wait_for_next_vblank(display))
		return;

	begin_vblank(card);
	display->latched = card->model.display(card->sim);
	if (!shows_a_mode(&display->latched)) {
		display->stale = true;
		show_black(display);
	} else if (needs_scan(card, old_generation) && !display->stopped) {
		display->stale = false;
		display->scanning = true;
		display->dump_after_scan = display->dump_asked;
		display->dump_asked = false;
		qemu_sem_post(&display->start_scan);
		return;
	}
	graphic_hw_update_done(display->console);
}

static void finish_scan(void *opaque)
{
	SpriteEngine *card = opaque;
	SpriteEngineDisplay *display = &card->display;

	display->scanning = false;
	display->skip_blanking = display->vblank_owed;
	if (display->drawn)
		show_picture(display);
	if (!display->stopped && display->vblank_owed)
		timer_mod(display->timer, display->vblank_ns + FRAME_NS);
	if (display->dump_after_scan)
		graphic_hw_update_done(display->console);
}

/* A screen dump waits for the next whole frame, unless none is coming. */
static void request_dump(void *opaque)
{
	SpriteEngineDisplay *display = opaque;

	if (display->stopped || !runstate_is_running())
		graphic_hw_update_done(display->console);
	else
		display->dump_asked = true;
}

static void run_state_changed(void *opaque, bool running, RunState state)
{
	request_dump(opaque);
}

static const GraphicHwOps console_ops = {
	.gfx_update = request_dump,
	.gfx_update_async = true,
};

void spriteengine_display_start(SpriteEngine *card)
{
	SpriteEngineDisplay *display = &card->display;

	display->console = graphic_console_init(DEVICE(card), 0, &console_ops, display);
	dpy_gfx_replace_surface(display->console,
				qemu_create_displaysurface(FIRST_WIDTH, FIRST_HEIGHT));
	display->run_state_handler = qemu_add_vm_change_state_handler(run_state_changed, display);
	memory_region_set_log(&card->vram, true, DIRTY_MEMORY_VGA);

	display->picture = g_new(uint32_t, SE_HW_MAX_MODE_WIDTH * SE_HW_MAX_MODE_HEIGHT);
	display->scan_done = qemu_bh_new(finish_scan, card);
	qemu_sem_init(&display->start_scan, 0);
	qemu_thread_create(&display->thread, "scan-out", scan_out_thread, card,
			   QEMU_THREAD_JOINABLE);

	display->timer = timer_new_ns(QEMU_CLOCK_VIRTUAL, tick, card);
	display->vblank_ns = qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL);
	timer_mod(display->timer, display->vblank_ns + FRAME_NS);
}

/* The console holds a reference to the card, which therefore lives until this has run. */
static void close_console(void *opaque)
{
	SpriteEngineDisplay *display = opaque;

	g_free(display->picture);
	graphic_hw_update_done(display->console);
	graphic_console_close(display->console);
}

/* May run in a CPU's thread, while the main loop has let go of the big lock in the code above. */
void spriteengine_display_stop(SpriteEngine *card)
{
	SpriteEngineDisplay *display = &card->display;

	timer_free(display->timer);
	qatomic_set(&display->stopped, true);
	qemu_sem_post(&display->start_scan);
	qemu_thread_join(&display->thread);
	qemu_sem_destroy(&display->start_scan);
	qemu_bh_delete(display->scan_done);
	qemu_del_vm_change_state_handler(display->run_state_handler);
	aio_bh_schedule_oneshot(qemu_get_aio_context(), close_console, display);
}
