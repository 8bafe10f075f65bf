/* SPDX-License-Identifier: MIT */
#include "core/engine.h"

#include <errno.h>
#include <stdlib.h>

static const char *kind_name(uint8_t kind)
{
	static const char *const names[] = { "fill", "layer", "sprites" };

	return names[kind];
}

static se_counters widen(struct drm_spriteengine_counters counters)
{
	return (se_counters){ counters.clocks, counters.stalls, counters.misses };
}

static void report_fault(se_engine *se, const struct se_job *job,
			 const struct drm_spriteengine_outcome *outcome)
{
	static const char *const slots[] = {
		"job", "target", "image", "palette", "list", "index", "transforms",
	};
	static const char *const causes[] = {
		[DRM_SPRITEENGINE_STATUS_WATCHDOG] = "the job ran for too many clocks",
		[DRM_SPRITEENGINE_STATUS_BUS] = "its memory answered with an error",
		[DRM_SPRITEENGINE_STATUS_BAD_JOB] = "it refused the job",
		[DRM_SPRITEENGINE_STATUS_HUNG] = "the engine hung and was reset",
	};
	unsigned long long frame = job->frame;

	if (outcome->status == DRM_SPRITEENGINE_STATUS_CANCELLED)
		se_fail_device(se, -ENODEV, "draw");
	else if (outcome->status == DRM_SPRITEENGINE_STATUS_BOUNDS)
		se_fail(se,
			"the card faulted in frame %llu: pass %u went outside its %s, at byte %u",
			frame, outcome->fault_pass, slots[outcome->fault_slot % SE_COUNT_OF(slots)],
			outcome->fault_offset);
	else
		se_fail(se, "the card faulted in frame %llu: %s", frame,
			outcome->status < SE_COUNT_OF(causes) ? causes[outcome->status]
							      : "unknown");
}

static void add_cost(struct se_frame_cost *cost, const struct se_job *job,
		     struct drm_spriteengine_counters total,
		     const struct drm_spriteengine_counters *by_pass)
{
	cost->card.clocks += total.clocks;
	cost->card.stalls += total.stalls;
	cost->card.misses += total.misses;
	cost->sprites += job->sprites;
	cost->passes += job->passes;
	cost->jobs++;

	if (!by_pass || !SE_ARRAY_RESERVE(cost->by_pass, cost->by_pass.count + job->passes))
		return;
	for (uint32_t i = 0; i < job->passes; i++) {
		cost->by_pass.items[cost->by_pass.count++] =
			(se_pass_stats){ kind_name(job->kinds[i]), widen(by_pass[i]) };
		if (job->kinds[i] == DRM_SPRITEENGINE_KIND_SPRITES)
			cost->sprite_clocks += by_pass[i].clocks;
	}
}

static void publish_cost(struct se_jobs *jobs)
{
	struct se_frame_cost next = { .by_pass = jobs->last_frame.by_pass };

	next.by_pass.count = 0;
	jobs->last_frame = jobs->running;
	jobs->running = next;
}

static bool wait_for_oldest(se_engine *se)
{
	struct se_jobs *jobs = &se->jobs;
	const struct se_job *job = &jobs->ring[jobs->ended++ % SE_TRACKED_JOBS];
	struct drm_spriteengine_counters counters[DRM_SPRITEENGINE_MAX_PASSES + 1];
	struct drm_spriteengine_counters *by_pass = job->counts_passes ? counters : NULL;
	struct drm_spriteengine_outcome outcome;
	int error = se->device->ops->wait(se->device, job->number, &outcome, by_pass);

	if (error)
		return se_fail_device(se, error, "wait for the card");
	if (outcome.status != DRM_SPRITEENGINE_STATUS_DONE) {
		report_fault(se, job, &outcome);
		by_pass = NULL;
	}
	add_cost(&jobs->running, job, outcome.total, by_pass);
	jobs->running.busy_ns += outcome.busy_ns;
	if (job->ends_frame) {
		se_budget_observe(se, job->frame, &jobs->running);
		publish_cost(jobs);
	}
	if (job->ends_batch)
		jobs->finished_batch = job->ends_batch;
	return se_usable(se);
}

bool se_jobs_start(se_engine *se, struct se_surface *target,
		   const struct drm_spriteengine_pass *passes, uint32_t count)
{
	struct se_jobs *jobs = &se->jobs;
	bool count_passes = jobs->count_passes || se_budget_is_on(&se->budget);
	struct drm_spriteengine_submit submit = {
		.target.handle = target->buffer.handle,
		.width = target->width,
		.height = target->height,
		.pitch = target->pitch,
		.flags = (target->blank ? 0 : DRM_SPRITEENGINE_SUBMIT_LOAD) |
			 (count_passes ? DRM_SPRITEENGINE_SUBMIT_PASS_COUNTERS : 0),
		.pass_count = count,
	};
	struct se_job *job;
	int error;

	if (jobs->started - jobs->ended == SE_TRACKED_JOBS && !wait_for_oldest(se))
		return false;
	error = se->device->ops->submit(se->device, &submit, passes);
	if (error)
		return se_fail_device(se, error, "submit a job");
	target->blank = false;

	job = &jobs->ring[jobs->started++ % SE_TRACKED_JOBS];
	*job = (struct se_job){
		.number = submit.job,
		.frame = se->frame,
		.counts_passes = count_passes,
		.passes = count,
	};
	for (uint32_t i = 0; i < count; i++) {
		job->kinds[i] = passes[i].kind;
		job->sprites += passes[i].sprite_count;
	}
	return true;
}

void se_jobs_end_batch(se_engine *se, bool ends_frame)
{
	struct se_jobs *jobs = &se->jobs;
	struct se_job *last = &jobs->ring[(jobs->started - 1) % SE_TRACKED_JOBS];

	jobs->submitted_batch++;
	if (jobs->started == jobs->ended) {
		jobs->finished_batch = jobs->submitted_batch;
		if (ends_frame)
			publish_cost(jobs);
		return;
	}
	last->ends_batch = jobs->submitted_batch;
	last->ends_frame |= ends_frame;
}

bool se_jobs_wait_for_frame(se_engine *se, uint64_t frame)
{
	struct se_jobs *jobs = &se->jobs;

	while (jobs->ended < jobs->started &&
	       jobs->ring[jobs->ended % SE_TRACKED_JOBS].frame <= frame)
		if (!wait_for_oldest(se))
			return false;
	se_assets_collect(se);
	se_store_collect(se);
	return true;
}

bool se_jobs_wait_for_all(se_engine *se)
{
	return se_jobs_wait_for_frame(se, se->frame);
}

void se_jobs_release(se_engine *se)
{
	while (se->jobs.ended < se->jobs.started)
		wait_for_oldest(se);
	free(se->jobs.running.by_pass.items);
	free(se->jobs.last_frame.by_pass.items);
}
