/* SPDX-License-Identifier: MIT */
#include "guest_load.h"

#include "fixture/screen.h"

#include <err.h>
#include <unistd.h>

#define COMPARISON_SECONDS 1.0

/*
 * How long the CPU has not been idle, less what these calls took. Unlike the tasks' own times, it
 * includes interrupts that arrive while nothing runs.
 */
static double busy_seconds(void)
{
	static double spent_here;
	double start = cpu_seconds(), busy = wall_seconds() - spent_here, idle;
	FILE *file = fopen("/proc/timer_list", "r");
	char line[256];

	if (!file)
		err(1, "/proc/timer_list");
	while (fgets(line, sizeof(line), file))
		if (sscanf(line, " .idle_sleeptime : %lf", &idle) == 1)
			busy -= idle * 1e-9;
	fclose(file);
	spent_here += cpu_seconds() - start;
	return busy;
}

void guest_load_measure(struct guest_load *load, void (*frame)(void *), void *context,
			double seconds)
{
	double now = wall_seconds(), deadline = now + seconds, busy = busy_seconds();

	*load = (struct guest_load){ 0 };
	while (wants_more(&load->wall, LEAST_SAMPLES, deadline)) {
		double began = now, was_busy = busy;
		int frames;

		for (frames = 0; now < began + SAMPLE_SECONDS; frames++) {
			frame(context);
			now = wall_seconds();
		}
		busy = busy_seconds();
		add_sample(&load->wall, (now - began) / frames);
		add_sample(&load->cpu, (busy - was_busy) / frames);
	}
}

static void sleep_for(void *seconds)
{
	usleep(*(double *)seconds * 1e6);
}

void guest_load_of_sleeping(struct guest_load *load, double frame_seconds)
{
	guest_load_measure(load, sleep_for, &frame_seconds, COMPARISON_SECONDS);
}

struct showing {
	struct world *world;
	struct painter *painter;
	struct screen screen;
	struct frame frame;
};

static void paint_and_flip(void *context)
{
	struct showing *s = context;

	world_advance(s->world);
	painter_frame(s->painter);
	if (drmModePageFlip(s->screen.fd, s->screen.crtc, s->frame.id, DRM_MODE_PAGE_FLIP_EVENT,
			    NULL))
		err(1, "flip");
	screen_await_flip(&s->screen);
}

void guest_load_of_showing(struct guest_load *load, const struct peer *peer,
			   const struct bench_scene *scene, int block_cells)
{
	struct showing s = { .world = world_create(scene), .screen = screen_open(0) };

	s.frame = frame_create(s.screen.fd, scene->width, scene->height, 0);
	s.painter = painter_create(peer, s.world, block_cells, s.frame.object.words);
	screen_show(&s.screen, s.frame);
	paint_and_flip(&s);
	guest_load_measure(load, paint_and_flip, &s, COMPARISON_SECONDS);
	painter_destroy(s.painter);
	world_destroy(s.world);
	close_everything();
}
