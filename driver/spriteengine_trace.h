/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Copyright The spriteengine authors */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM spriteengine

#if !defined(SPRITEENGINE_TRACE_H) || defined(TRACE_HEADER_MULTI_READ)
#define SPRITEENGINE_TRACE_H

#include <linux/tracepoint.h>

#include <drm/drm_file.h>

#include "spriteengine_engine.h"

/* clang-format off */
DECLARE_EVENT_CLASS(spriteengine_job,
		    TP_PROTO(struct spriteengine_job *job),
		    TP_ARGS(job),
		    TP_STRUCT__entry(__field(u64, client)
				     __field(u64, job)
				     __field(int, card)
				     __field(u32, passes)),
		    TP_fast_assign(__entry->client = job->client_id;
				   __entry->job = job->fence->base.seqno;
				   __entry->card = job->engine->card->drm.primary->index;
				   __entry->passes = job->encoded.job.passes;),
		    TP_printk("card=%d client=%llu job=%llu passes=%u", __entry->card,
			      __entry->client, __entry->job, __entry->passes));

DEFINE_EVENT(spriteengine_job, spriteengine_job_submit,
	     TP_PROTO(struct spriteengine_job *job), TP_ARGS(job));

DEFINE_EVENT(spriteengine_job, spriteengine_job_start,
	     TP_PROTO(struct spriteengine_job *job), TP_ARGS(job));

TRACE_EVENT(spriteengine_job_end,
	    TP_PROTO(struct spriteengine_job *job),
	    TP_ARGS(job),
	    TP_STRUCT__entry(__field(u64, client)
			     __field(u64, job)
			     __field(int, card)
			     __field(u32, status)
			     __field(u32, clocks)),
	    TP_fast_assign(__entry->client = job->client_id;
			   __entry->job = job->fence->base.seqno;
			   __entry->card = job->engine->card->drm.primary->index;
			   __entry->status = job->fence->outcome.status;
			   __entry->clocks = job->fence->outcome.total.clocks;),
	    TP_printk("card=%d client=%llu job=%llu status=%u clocks=%u", __entry->card,
		      __entry->client, __entry->job, __entry->status, __entry->clocks));

TRACE_EVENT(spriteengine_move,
	    TP_PROTO(struct drm_device *drm, size_t size, bool to_vram),
	    TP_ARGS(drm, size, to_vram),
	    TP_STRUCT__entry(__field(size_t, size)
			     __field(int, card)
			     __field(bool, to_vram)),
	    TP_fast_assign(__entry->size = size;
			   __entry->card = drm->primary->index;
			   __entry->to_vram = to_vram;),
	    TP_printk("card=%d size=%zu to=%s", __entry->card, __entry->size,
		      __entry->to_vram ? "vram" : "system"));

TRACE_EVENT(spriteengine_commit,
	    TP_PROTO(struct drm_device *drm, u32 base),
	    TP_ARGS(drm, base),
	    TP_STRUCT__entry(__field(int, card)
			     __field(u32, base)),
	    TP_fast_assign(__entry->card = drm->primary->index;
			   __entry->base = base;),
	    TP_printk("card=%d base=%#x", __entry->card, __entry->base));
/* clang-format on */

#endif

#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH .
#define TRACE_INCLUDE_FILE spriteengine_trace
#include <trace/define_trace.h>
