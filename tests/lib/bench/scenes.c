/* SPDX-License-Identifier: MIT */
/*
 * bench_scenes [SCENE...] times the benchmark scenes through the library, on the backend that
 * SE_BACKEND names, and then through each peer. docs/testing.md defines the keys.
 * bench_scenes --check [SCENE...] only compares the pictures, with that of the bare model's job
 * too.
 */
#include "bench_scenes.h"
#include "game.h"
#include "guest_load.h"

#include <err.h>
#include <math.h>
#include <string.h>

#define DESKTOP_SECONDS 2.0
#define PEER_SECONDS 0.3

/* Peers draw layers tile by tile, and from blocks of this many cells a side. The faster counts. */
#define BLOCK_CELLS 16

/* The scene that must keep up runs long enough to tell one late frame in a hundred. */
#define STACK_SECONDS 2.0
#define CLASSIC_STACK_SECONDS 10.0

/* A turned sprite's pixel whose middle is on the edge of two texels may take either. */
#define TURNED_DIFFERING_SHARE 0.002

struct run {
	const char *name;
	const struct bench_scene *scene;
	bool timed, in_guest;
	double cpu_seconds, frame_seconds; /* ours */
	uint32_t *picture; /* the first frame, as the card drew it */
};

static uint32_t *allocate_picture(const struct bench_scene *scene)
{
	return must_allocate(sizeof(uint32_t) * scene->width * scene->height);
}

static void next_frame(void *context)
{
	const struct game *game = context;

	world_advance(game->world);
	game_frame(game);
}

static void time_desktop(struct run *run, struct game *game)
{
	double now = wall_seconds(), deadline = now + DESKTOP_SECONDS;
	double process = seconds_on(CLOCK_PROCESS_CPUTIME_ID), all_frames = 0;
	struct samples wall = { 0 }, cpu = { 0 };

	while (wants_more(&wall, LEAST_SAMPLES, deadline)) {
		double began = now;
		int frames;

		for (frames = 0; frames < 2 || now < began + SAMPLE_SECONDS; frames++) {
			double start;

			world_advance(game->world);
			start = cpu_seconds();
			game_frame(game);
			if (cpu.count < MOST_SAMPLES)
				add_sample(&cpu, cpu_seconds() - start);
			now = wall_seconds();
		}
		add_sample(&wall, (now - began) / frames);
		all_frames += frames;
	}
	process = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - process;
	run->cpu_seconds = median(&cpu);
	run->frame_seconds = median(&wall);
	print_with_spread(run->name, "desktop_fps", 1 / run->frame_seconds, &wall);
	print_figure(run->name, "desktop_cpu_fps", all_frames / process);
	print_with_spread(run->name, "library_us", run->cpu_seconds * 1e6, &cpu);
	print_figure(run->name, "library_ns_per_sprite",
		     run->cpu_seconds * 1e9 / run->scene->sprites);
}

static void time_stack(struct run *run, struct game *game)
{
	double seconds = strcmp(run->name, "classic") ? STACK_SECONDS : CLASSIC_STACK_SECONDS;
	double start = wall_seconds(), shown;
	se_stats before = se_statistics(game->se), after;
	struct guest_load load;

	guest_load_measure(&load, next_frame, game, seconds);
	after = se_statistics(game->se);
	shown = after.frames - before.frames;
	run->cpu_seconds = median(&load.cpu);
	run->frame_seconds = median(&load.wall);
	print_with_spread(run->name, "stack_fps", shown / (wall_seconds() - start), &load.wall);
	print_figure(run->name, "stack_late_percent", 100 * (after.late - before.late) / shown);
	print_with_spread(run->name, "guest_cpu_us", run->cpu_seconds * 1e6, &load.cpu);
}

static void run_game(struct run *run)
{
	struct world *world = world_create(run->scene);
	struct game game = game_open(world);

	run->in_guest = se_statistics(game.se).backend == SE_BACKEND_CARD;
	/* With passes counted, one engine draws the frame, and its clocks are exact. */
	se_count_passes(game.se, true);
	game_frame(&game);
	se_read_screen(game.se, run->picture);
	if (run->timed) {
		next_frame(&game);
		se_count_passes(game.se, false);
		next_frame(&game);
		if (!run->in_guest)
			print_figure(run->name, "library_clocks",
				     se_statistics(game.se).card.clocks);
		next_frame(&game);
		(run->in_guest ? time_stack : time_desktop)(run, &game);
	}
	game_close(&game);
	world_destroy(world);
}

static void check_picture(const struct run *run, const char *whose, const uint32_t *picture,
			  int multiply_error)
{
	const struct bench_scene *scene = run->scene;
	int error = scene->lit ? multiply_error : 0;
	int pixels = scene->width * scene->height, differing = 0;

	for (int i = 0; i < pixels; i++) {
		const uint8_t *a = (const uint8_t *)&picture[i],
			      *b = (const uint8_t *)&run->picture[i];

		differing += abs(a[0] - b[0]) > error || abs(a[1] - b[1]) > error ||
			     abs(a[2] - b[2]) > error;
	}
	if (differing > (scene->rotate_every ? TURNED_DIFFERING_SHARE * pixels : 0))
		errx(1, "%s: %s differs from the library in %d pixels", scene->name, whose,
		     differing);
}

static void check_bare_job(const struct run *run)
{
	const struct bench_scene *bench = run->scene;
	static struct reference_outcome outcome;
	uint32_t *picture = allocate_picture(bench);
	struct scene scene = scene_create(BENCH_VRAM);
	struct se_hw_buffer first_job = bench_scene_build(&scene, bench, 0);

	if (first_job.limit) {
		const struct se_hw_job *job = scene_at(&scene, first_job);

		reference_render(scene.vram, scene.vram_bytes, first_job, picture, &outcome);
		memcpy(scene_at(&scene, job->target), picture, job->pitch * job->height);
	}
	reference_render(scene.vram, scene.vram_bytes, scene.job_buffer, picture, &outcome);
	check_picture(run, "the bare model's job", picture, 0);
	scene_destroy(&scene);
	free(picture);
}

/* Checks the peer's picture, and gives samples of a frame's CPU time. */
static void paint(const struct run *run, const struct peer *peer, int block_cells,
		  struct samples *cpu)
{
	struct world *world = world_create(run->scene);
	uint32_t *screen = allocate_picture(run->scene);
	struct painter *painter = painter_create(peer, world, block_cells, screen);
	double deadline;

	painter_frame(painter);
	check_picture(run, peer->name, screen, peer->multiply_error);
	deadline = wall_seconds() + PEER_SECONDS;
	while (run->timed && wants_more(cpu, LEAST_SAMPLES, deadline)) {
		double start;

		world_advance(world);
		start = cpu_seconds();
		painter_frame(painter);
		add_sample(cpu, cpu_seconds() - start);
	}
	painter_destroy(painter);
	free(screen);
	world_destroy(world);
}

/* What our figure in the guest is up against: the cost of waking, and SDL2 when it is seen. */
static void compare_paced(const struct run *run, int block_cells)
{
	struct guest_load load;

	guest_load_of_sleeping(&load, run->frame_seconds);
	print_with_spread(run->name, "guest_sleep_us", median(&load.cpu) * 1e6, &load.cpu);
	guest_load_of_showing(&load, &sdl2_peer, run->scene, block_cells);
	print_with_spread(run->name, "guest_sdl2_shown_us", median(&load.cpu) * 1e6, &load.cpu);
	print_figure(run->name, "guest_shown_cpu_ratio", median(&load.cpu) / run->cpu_seconds);
}

/* Returns the CPU time of a frame, drawn the faster way. */
static double run_peer(const struct run *run, const struct peer *peer)
{
	const char *place = run->in_guest ? "guest_" : "";
	struct samples by_tile = { 0 }, by_block = { 0 }, *best;
	char key[64];

	paint(run, peer, 1, &by_tile);
	paint(run, peer, BLOCK_CELLS, &by_block);
	if (!run->timed)
		return 0;
	best = median(&by_tile) < median(&by_block) ? &by_tile : &by_block;
	snprintf(key, sizeof(key), "%s%s_fps", place, peer->name);
	print_with_spread(run->name, key, 1 / median(best), best);
	snprintf(key, sizeof(key), "%s%s_by_tile_fps", place, peer->name);
	print_figure(run->name, key, 1 / median(&by_tile));
	if (run->in_guest && peer == &sdl2_peer)
		compare_paced(run, best == &by_tile ? 1 : BLOCK_CELLS);
	return median(best);
}

static void run_scene(const struct bench_scene *scene, bool timed)
{
	struct run run = {
		.name = scene->name,
		.scene = scene,
		.timed = timed,
		.picture = allocate_picture(scene),
	};
	double sdl2, pixman;

	run_game(&run);
	if (!run.in_guest)
		check_bare_job(&run);
	sdl2 = run_peer(&run, &sdl2_peer);
	pixman = run_peer(&run, &pixman_peer);
	free(run.picture);
	if (!timed)
		return;
	print_figure(run.name, run.in_guest ? "guest_cpu_ratio" : "cpu_ratio",
		     sdl2 / run.cpu_seconds);
	print_figure(run.name, run.in_guest ? "guest_pixman_cpu_ratio" : "pixman_cpu_ratio",
		     pixman / run.cpu_seconds);
	if (!run.in_guest)
		print_figure(run.name, "desktop_slowdown", run.frame_seconds / fmin(sdl2, pixman));
}

static const struct bench_scene *find_scene(const char *name)
{
	for (const struct bench_scene *scene = bench_scenes; scene->name; scene++)
		if (!strcmp(scene->name, name))
			return scene;
	errx(2, "there is no scene %s", name);
}

int main(int count, char **arguments)
{
	bool timed = count == 1 || strcmp(arguments[1], "--check") != 0;
	char **names = arguments + (timed ? 1 : 2);

	for (const struct bench_scene *scene = bench_scenes; !*names && scene->name; scene++)
		run_scene(scene, timed);
	while (*names)
		run_scene(find_scene(*names++), timed);
	return 0;
}
