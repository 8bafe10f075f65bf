/* SPDX-License-Identifier: MIT */
#include "desktop/engines.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <spriteengine_sim.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct queued_job {
	union {
		struct se_encoded_job records;
		uint8_t room[SE_JOB_BYTES(SE_HW_MAX_PASSES)];
	};
	bool counts_passes;
	uint64_t after; /* the jobs up to this one must end first */
	uint32_t strips, strips_begun, strips_ended;
	int64_t began;
	struct drm_spriteengine_outcome outcome;
	struct drm_spriteengine_counters counters[SE_HW_MAX_PASSES + 1];
};

struct engine {
	struct se_sim *sim;
	struct se_hw_job *job; /* in VRAM */
	struct drm_spriteengine_counters empty_job; /* no clocks until it has warmed up */
};

struct worker {
	struct se_engines *engines;
	struct engine engine;
	pthread_t thread;
};

struct se_engines {
	struct worker workers[SE_MAX_WORKERS];
	uint32_t worker_count, band_pixels;

	/* Runs the counted jobs and no others, so that their counts repeat from run to run. */
	struct engine counting;
	bool tracing; /* then it runs them all, for one waveform */

	pthread_mutex_t lock;
	pthread_cond_t work_ready, awaited_finished;
	uint64_t submitted, begun, finished, awaited; /* each counts whole jobs */
	bool closing;
	struct queued_job queue[SE_TRACKED_JOBS];
};

_Static_assert(SE_JOB_BYTES(SE_HW_MAX_PASSES) <= SE_ENGINE_JOB_BYTES, "a job outgrows its place");

static struct queued_job *job_at(struct se_engines *engines, uint64_t number)
{
	return &engines->queue[number % SE_TRACKED_JOBS];
}

static __u32 read_register(void *sim, __u32 offset)
{
	return se_sim_read(sim, offset);
}

static struct se_job_registers registers_of(const struct engine *engine)
{
	return (struct se_job_registers){ read_register, engine->sim };
}

static struct drm_spriteengine_outcome run(const struct engine *engine)
{
	struct drm_spriteengine_outcome outcome;

	se_sim_write(engine->sim, SE_HW_REG_CONTROL, SE_HW_CONTROL_START);
	while (se_sim_run(engine->sim, SE_HW_WATCHDOG_CLOCKS))
		;
	se_job_read_outcome(registers_of(engine), &outcome);
	return outcome;
}

/* The first job after power-on also clears the band, so the empty one runs twice. */
static void warm_up(struct engine *engine)
{
	if (engine->empty_job.clocks)
		return;
	run(engine);
	engine->empty_job = run(engine).total;
}

static struct drm_spriteengine_outcome run_strip(struct engine *engine, struct queued_job *job,
						 uint32_t strip)
{
	const struct se_hw_job *whole = &job->records.job;
	struct drm_spriteengine_outcome outcome;

	warm_up(engine);
	memcpy(engine->job, job->room, SE_JOB_BYTES(whole->passes));
	engine->job->first_row = whole->height * strip / job->strips;
	engine->job->height = whole->height * (strip + 1) / job->strips;
	outcome = run(engine);
	if (job->counts_passes)
		se_job_read_counters(registers_of(engine), whole->passes, job->counters);
	return outcome;
}

/* A card would start the job only once, so the cost of that is taken off the later strips. */
static void add_strip(struct queued_job *job, struct drm_spriteengine_outcome strip,
		      struct drm_spriteengine_counters start)
{
	struct drm_spriteengine_outcome *sum = &job->outcome;

	if (job->strips_ended++ == 0 || strip.status != DRM_SPRITEENGINE_STATUS_DONE) {
		*sum = strip;
	} else {
		sum->total.clocks += strip.total.clocks - MIN(start.clocks, strip.total.clocks);
		sum->total.stalls += strip.total.stalls - MIN(start.stalls, strip.total.stalls);
		sum->total.misses += strip.total.misses;
	}
	if (sum->status == DRM_SPRITEENGINE_STATUS_DONE &&
	    sum->total.clocks > SE_HW_WATCHDOG_CLOCKS)
		sum->status = DRM_SPRITEENGINE_STATUS_WATCHDOG;
	sum->busy_ns = se_now() - job->began;
}

/* NULL if no strip can begin. */
static struct queued_job *ready_job(struct se_engines *engines)
{
	struct queued_job *job = job_at(engines, engines->begun + 1);

	return engines->begun < engines->submitted && engines->finished >= job->after ? job : NULL;
}

static void work_on(struct worker *worker, struct queued_job *job)
{
	struct se_engines *engines = worker->engines;
	uint32_t strip = job->strips_begun++;
	struct drm_spriteengine_outcome outcome;

	if (strip == 0)
		job->began = se_now();
	if (job->strips_begun == job->strips)
		engines->begun++;
	if (ready_job(engines))
		pthread_cond_broadcast(&engines->work_ready);
	pthread_mutex_unlock(&engines->lock);
	outcome = run_strip(job->counts_passes ? &engines->counting : &worker->engine, job, strip);
	pthread_mutex_lock(&engines->lock);

	add_strip(job, outcome, worker->engine.empty_job);
	while (engines->finished < engines->begun) {
		const struct queued_job *oldest = job_at(engines, engines->finished + 1);

		if (oldest->strips_ended < oldest->strips)
			break;
		if (++engines->finished == engines->awaited)
			pthread_cond_signal(&engines->awaited_finished);
	}
}

static void *work(void *context)
{
	struct worker *worker = context;
	struct se_engines *engines = worker->engines;

	/* Starting a job must not take the core from the game. */
	pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){ 0 });
	warm_up(&worker->engine);
	pthread_mutex_lock(&engines->lock);
	while (!engines->closing) {
		struct queued_job *job = ready_job(engines);

		if (job)
			work_on(worker, job);
		else
			pthread_cond_wait(&engines->work_ready, &engines->lock);
	}
	pthread_mutex_unlock(&engines->lock);
	return NULL;
}

/* Leaves an empty job in place. */
static bool power_on(struct engine *engine, const struct se_sim_config *memory, uint32_t place)
{
	uint32_t address = place * SE_ENGINE_JOB_BYTES;

	engine->sim = se_sim_create(memory);
	if (!engine->sim)
		return false;
	engine->job = (void *)((uint8_t *)memory->vram + address);
	*engine->job = (struct se_hw_job){
		.target = { address + SE_HW_BASE_ALIGN, SE_HW_LINE_BYTES },
		.width = 1,
		.height = 1,
		.pitch = SE_HW_LINE_BYTES,
	};
	se_sim_write(engine->sim, SE_HW_REG_JOB_BASE, address);
	se_sim_write(engine->sim, SE_HW_REG_JOB_LIMIT, SE_ENGINE_JOB_BYTES);
	return true;
}

static bool add_worker(struct se_engines *engines, const struct se_sim_config *memory)
{
	struct worker *worker = &engines->workers[engines->worker_count];
	pthread_attr_t attributes;
	sigset_t all;

	worker->engines = engines;
	if (!power_on(&worker->engine, memory, engines->worker_count + 1))
		return false;

	/* The game's signals stay with the game's threads. */
	sigfillset(&all);
	pthread_attr_init(&attributes);
	pthread_attr_setsigmask_np(&attributes, &all);
	errno = pthread_create(&worker->thread, &attributes, work, worker);
	pthread_attr_destroy(&attributes);
	engines->worker_count += !errno;
	return !errno;
}

static uint32_t usable_cores(void)
{
	cpu_set_t cores;

	/* It fails only where there are more than the set can hold. */
	return sched_getaffinity(0, sizeof(cores), &cores) ? CPU_SETSIZE : CPU_COUNT(&cores);
}

struct se_engines *se_engines_create(uint8_t *vram, size_t vram_bytes,
				     struct drm_spriteengine_query *card)
{
	struct se_sim_config memory = { .vram = vram, .vram_bytes = vram_bytes }, traced = memory;
	struct se_engines *engines = calloc(1, sizeof(*engines));
	uint32_t wanted = MIN(usable_cores(), SE_MAX_WORKERS);
	int error;

	if (!engines)
		return NULL;
	pthread_mutex_init(&engines->lock, NULL);
	pthread_cond_init(&engines->work_ready, NULL);
	pthread_cond_init(&engines->awaited_finished, NULL);
	traced.probes.waveform = secure_getenv("SE_WAVEFORM");
	engines->tracing = traced.probes.waveform;
	if (power_on(&engines->counting, &traced, 0)) {
		se_job_describe_card(registers_of(&engines->counting), card);
		engines->band_pixels = card->band_pixels;
		while (engines->worker_count < wanted && add_worker(engines, &memory))
			;
	}
	if (engines->worker_count)
		return engines;
	error = errno;
	se_engines_destroy(engines);
	errno = error;
	return NULL;
}

void se_engines_destroy(struct se_engines *engines)
{
	if (!engines)
		return;
	pthread_mutex_lock(&engines->lock);
	engines->closing = true;
	pthread_cond_broadcast(&engines->work_ready);
	pthread_mutex_unlock(&engines->lock);
	for (uint32_t i = 0; i < engines->worker_count; i++)
		pthread_join(engines->workers[i].thread, NULL);
	for (uint32_t i = 0; i < SE_MAX_WORKERS; i++)
		se_sim_destroy(engines->workers[i].engine.sim);
	se_sim_destroy(engines->counting.sim);
	free(engines);
}

struct se_encoded_job *se_engines_next_job(struct se_engines *engines)
{
	return &job_at(engines, engines->submitted + 1)->records;
}

static bool overlap(struct se_hw_buffer a, struct se_hw_buffer b)
{
	return a.base < b.base + b.limit && b.base < a.base + a.limit;
}

/* Of what a pass reads, only its image can be something that a job draws into. */
static bool uses(const struct se_encoded_job *records, struct se_hw_buffer target)
{
	for (uint32_t i = 0; i < records->job.passes; i++)
		if (overlap(records->passes[i].image, target))
			return true;
	return overlap(records->job.target, target);
}

static bool must_follow(const struct queued_job *job, const struct queued_job *earlier)
{
	return (job->counts_passes && earlier->counts_passes) ||
	       uses(&job->records, earlier->records.job.target) ||
	       uses(&earlier->records, job->records.job.target);
}

uint64_t se_engines_start(struct se_engines *engines, bool count_passes)
{
	uint64_t number = engines->submitted + 1;
	struct queued_job *job = job_at(engines, number);
	uint32_t pixels = job->records.job.width * job->records.job.height;

	job->counts_passes = count_passes || engines->tracing;
	/* Strips much smaller than a band would spend their time starting, and count it. */
	job->strips = MIN(howmany(pixels, engines->band_pixels),
			  job->counts_passes ? 1 : engines->worker_count);
	job->strips_begun = job->strips_ended = 0;

	pthread_mutex_lock(&engines->lock);
	job->after = number - 1;
	while (job->after > engines->finished && !must_follow(job, job_at(engines, job->after)))
		job->after--;
	engines->submitted = number;
	pthread_mutex_unlock(&engines->lock);
	/* Each thread woken costs the game some microseconds, so the first wakes the rest. */
	pthread_cond_signal(&engines->work_ready);
	return number;
}

void se_engines_wait(struct se_engines *engines, uint64_t number,
		     struct drm_spriteengine_outcome *outcome,
		     struct drm_spriteengine_counters *counters)
{
	const struct queued_job *job = job_at(engines, number);

	pthread_mutex_lock(&engines->lock);
	engines->awaited = number;
	while (engines->finished < number)
		pthread_cond_wait(&engines->awaited_finished, &engines->lock);
	pthread_mutex_unlock(&engines->lock);

	if (outcome)
		*outcome = job->outcome;
	if (counters)
		memcpy(counters, job->counters, (job->records.job.passes + 1) * sizeof(*counters));
}
