/* SPDX-License-Identifier: MIT */
/*
 * bench_library_scenes [SCENE...] times the benchmark scenes through the library.
 *
 * desktop_fps            from the median wall time of a frame, headless
 * library_us             median CPU time of the game's thread for a frame: every se_draw call and
 *                        se_frame(), but not the simulation
 * library_ns_per_sprite  the same, divided among the sprites
 * guest_cpu_us           on the card: mean CPU time of every task in the guest for a frame
 */
#include "game.h"
#include "timing.h"

#include <err.h>
#include <stdio.h>
#include <string.h>

enum {
	WARM_UP = 4,
	LEAST_FRAMES = 7,
	MOST_FRAMES = 301,
	SECONDS = 2
};

static double system_cpu_seconds(void)
{
	FILE *file = fopen("/proc/schedstat", "r");
	double total = 0, nanoseconds;
	char line[1024];

	if (!file)
		err(1, "/proc/schedstat");
	while (fgets(line, sizeof(line), file))
		if (sscanf(line, "cpu%*d %*s %*s %*s %*s %*s %*s %lf", &nanoseconds) == 1)
			total += nanoseconds * 1e-9;
	fclose(file);
	return total;
}

static void run_frame(struct game *game)
{
	game_draw(game);
	if (!se_frame(game->se))
		errx(1, "%s", se_error(game->se));
}

static void time_on_desktop(struct game *game)
{
	double wall[MOST_FRAMES], cpu[MOST_FRAMES], total = 0;
	const char *name = game->scene->name;
	int frames;

	for (frames = 0; frames < MOST_FRAMES && (frames < LEAST_FRAMES || total < SECONDS);
	     frames++) {
		wall[frames] = -seconds_on(CLOCK_MONOTONIC);
		game_move(game);
		cpu[frames] = -seconds_on(CLOCK_THREAD_CPUTIME_ID);
		run_frame(game);
		cpu[frames] += seconds_on(CLOCK_THREAD_CPUTIME_ID);
		wall[frames] += seconds_on(CLOCK_MONOTONIC);
		total += wall[frames];
	}
	printf("%s.desktop_fps %.1f\n", name, 1 / median(wall, frames));
	printf("%s.library_us %.1f\n", name, median(cpu, frames) * 1e6);
	printf("%s.library_clocks %llu\n", name,
	       (unsigned long long)se_statistics(game->se).card.clocks);
	if (game->scene->sprites >= 2000)
		printf("%s.library_ns_per_sprite %.1f\n", name,
		       median(cpu, frames) * 1e9 / game->scene->sprites);
}

static void time_on_card(struct game *game)
{
	double start = system_cpu_seconds();
	int frames = 60;

	for (int frame = 0; frame < frames; frame++) {
		game_move(game);
		run_frame(game);
	}
	printf("%s.guest_cpu_us %.0f\n", game->scene->name,
	       (system_cpu_seconds() - start) * 1e6 / frames);
}

static bool is_wanted(const char *name, char **names)
{
	bool wanted = !*names;

	while (*names)
		wanted |= !strcmp(*names++, name);
	return wanted;
}

int main(int count, char **arguments)
{
	(void)count;
	for (const struct bench_scene *scene = bench_scenes; scene->name; scene++) {
		struct game game;

		if (!is_wanted(scene->name, arguments + 1))
			continue;
		game_open(&game, scene);
		for (int frame = 0; frame < WARM_UP; frame++)
			run_frame(&game);
		if (se_statistics(game.se).backend == SE_BACKEND_CARD)
			time_on_card(&game);
		else
			time_on_desktop(&game);
		game_close(&game);
	}
	return 0;
}
