/* SPDX-License-Identifier: MIT */
#include "core/engine.h"

#include <inttypes.h>
#include <stdio.h>

se_stats se_statistics(const se_engine *se)
{
	const struct se_frame_cost *cost;
	const struct se_showing *showing;
	int64_t elapsed;

	if (!se || !se->device)
		return (se_stats){ 0 };
	cost = &se->jobs.last_frame;
	showing = &se->showing;
	elapsed = showing->last.nanoseconds - showing->first.nanoseconds;
	return (se_stats){
		.backend = se->config.backend,
		.clock_hz = se->device->card.clock_hz,
		.vram_size = se->device->card.vram_size,
		.vram_used = se->vram_used,
		.image_bytes = se->store.ranges.used,
		.frames = showing->frames,
		.late = showing->late,
		.fps = elapsed > 0 ? (double)(showing->frames - 1) * 1e9 / (double)elapsed : 0,
		.card = cost->card,
		.sprites = cost->sprites,
		.passes = cost->passes,
		.jobs = cost->jobs,
	};
}

void se_count_passes(se_engine *se, bool on)
{
	if (se)
		se->jobs.count_passes = on;
}

se_pass_stats se_pass_statistics(const se_engine *se, uint32_t pass)
{
	if (!se || pass >= se->jobs.last_frame.by_pass.count)
		return (se_pass_stats){ 0 };
	return se->jobs.last_frame.by_pass.items[pass];
}

void se_show_statistics(se_engine *se, bool on)
{
	if (se)
		se->show_statistics = on;
}

void se_draw_statistics(se_engine *se)
{
	se_stats stats = se_statistics(se);
	se_text style = { .x = 3, .y = 2 };
	char report[256];
	se_point size;

	snprintf(report, sizeof(report),
		 "%.1f fps, %" PRIu64 " late\n"
		 "%" PRIu64 " clocks, %.0f%% of a tick\n"
		 "%u sprites, %u passes\n"
		 "%" PRIu64 " KiB of VRAM",
		 stats.fps, stats.late, stats.card.clocks,
		 100.0 * SE_TICKS_PER_SECOND * (double)stats.card.clocks / stats.clock_hz,
		 stats.sprites, stats.passes, stats.vram_used >> 10);
	size = se_text_size(se, style, report);

	se_target(se, NULL);
	se_draw_box(se, (se_box){ .width = size.x + 5,
				  .height = size.y + 4,
				  .colour = SE_RGBA(0, 0, 0, 176) });
	se_draw_text(se, style, "%s", report);
}
