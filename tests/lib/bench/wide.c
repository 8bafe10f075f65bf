/* SPDX-License-Identifier: MIT */
/*
 * bench_wide [PATTERN [MAPS]] gives the card's clocks and the game's CPU time for each load whose
 * name matches, and how far each is from its limit. MAPS is a folder with a manifest.tsv, whose
 * first column names maps to scroll.
 */
#include "wide.h"

#include "timing.h"

#include <err.h>
#include <fnmatch.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#define SECONDS 0.15
#define LEAST_FRAMES 3

#define LANES 16
#define PIXELS_PER_BEAT 8

static const char *pattern = "*";
static bool matched;
static double empty_frame_seconds;

static double memcpy_seconds(size_t bytes)
{
	char *from = memset(malloc(bytes + 1), 1, bytes), *to = malloc(bytes + 1);
	struct samples samples = { 0 };

	while (samples.count < 9) {
		double start = cpu_seconds();

		memcpy(to, from, bytes);
		__asm__ volatile("" : : "r"(to) : "memory");
		add_sample(&samples, cpu_seconds() - start);
	}
	free(from);
	free(to);
	return median(&samples);
}

static double run_frame(struct trial *trial)
{
	double start = cpu_seconds();

	if (trial->load->draw)
		trial->load->draw(trial);
	if (!se_frame(trial->se))
		errx(1, "%s: %s", trial->load->name, se_error(trial->se));
	return cpu_seconds() - start;
}

static void print_clocks(const char *name, const struct trial *trial)
{
	se_stats stats = se_statistics(trial->se);
	double limit = fmax(trial->pixels / LANES,
			    se_width(trial->se) * se_height(trial->se) / (double)PIXELS_PER_BEAT);

	print_figure(name, "clocks", stats.card.clocks);
	print_figure(name, "clocks_stalled", stats.card.stalls);
	print_figure(name, "clocks_limit", limit);
	print_figure(name, "clocks_distance", stats.card.clocks / limit);
}

static void time_frames(const char *name, struct trial *trial)
{
	double deadline = wall_seconds() + SECONDS, seconds, limit;
	struct samples cpu = { 0 };

	/* With passes counted, one engine draws the frame. The statistics run a frame behind. */
	se_count_passes(trial->se, true);
	run_frame(trial);
	run_frame(trial);
	se_count_passes(trial->se, false);
	add_sample(&cpu, run_frame(trial));
	if (trial->pixels)
		print_clocks(name, trial);
	while (wants_more(&cpu, LEAST_FRAMES, deadline))
		add_sample(&cpu, run_frame(trial));

	seconds = median(&cpu);
	if (!trial->load->draw)
		empty_frame_seconds = seconds;
	limit = empty_frame_seconds + memcpy_seconds(trial->bytes);
	print_with_spread(name, "cpu_us", seconds * 1e6, &cpu);
	print_figure(name, "cpu_us_limit", limit * 1e6);
	print_figure(name, "cpu_distance", seconds / limit);
	print_figure(name, "cpu_ns_each", seconds * 1e9 / trial->count);
}

static void run_trial(const struct load *load, int factor)
{
	struct trial trial = { .load = load, .count = load->count * factor };
	char name[128];

	snprintf(name, sizeof(name), "wide.%s%s", load->name, factor > 1 ? "_tenfold" : "");
	if (!fnmatch(pattern, name + strlen("wide."), 0))
		matched = true;
	else if (load->draw)
		return;
	trial.se =
		se_open(load->hd ? (se_config){ .width = 1280, .height = 720 } : (se_config){ 0 });
	for (int i = 1; i < 256; i++)
		trial.palette[i] = roll(&trial.dice) | SE_BLACK;
	if (load->prepare)
		load->prepare(&trial);
	se_frame(trial.se);
	time_frames(name, &trial);
	free(trial.sprites);
	free(trial.memory);
	if (se_close(trial.se))
		exit(1);
}

static void run_loads(const struct load *loads)
{
	for (const struct load *load = loads; load->name; load++) {
		run_trial(load, 1);
		if (load->tenfold)
			run_trial(load, 10);
	}
}

static void run_maps(const char *folder)
{
	char path[PATH_MAX], map[256], name[64];
	FILE *manifest;

	snprintf(path, sizeof(path), "%s/manifest.tsv", folder);
	manifest = fopen(path, "r");
	if (!manifest) {
		warn("no maps to scroll: %s", path);
		return;
	}
	/* Each turn skips the rest of a line, starting with the heading. */
	while (fscanf(manifest, "%*[^\n] %255[^\t]", map) == 1) {
		struct load load = map_load(name, path);

		snprintf(name, sizeof(name), "map_%.*s", (int)strcspn(map, "/"), map);
		snprintf(path, sizeof(path), "%s/%s", folder, map);
		run_trial(&load, 1);
	}
	fclose(manifest);
}

static void list_loads(const struct load *loads)
{
	for (const struct load *load = loads; load->name; load++)
		fprintf(stderr, "  %s%s: %d of %dx%d\n", load->name,
			load->tenfold ? "[_tenfold]" : "", load->count, load->width, load->height);
}

int main(int count, char **arguments)
{
	if (count > 1)
		pattern = arguments[1];
	run_trial(&(struct load){ "empty_frame", .count = 1 }, 1);
	run_loads(sprite_loads);
	run_loads(layer_loads);
	run_loads(asset_loads);
	if (count > 2)
		run_maps(arguments[2]);
	if (matched)
		return 0;
	warnx("no load matches %s. Besides the maps, there are:", pattern);
	list_loads(sprite_loads);
	list_loads(layer_loads);
	list_loads(asset_loads);
	return 2;
}
