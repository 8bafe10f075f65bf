/* SPDX-License-Identifier: MIT */
/*
 * What the library asks of a place to draw. Jobs are in the kernel's own terms, so the card backend
 * passes them straight on. Calls that return int give 0 or a negative errno.
 */
#ifndef SE_BACKEND_H
#define SE_BACKEND_H

#include <spriteengine.h>
#include <spriteengine_drm.h>
#include <time.h>

#define SE_REASON_BYTES 256
#define SE_SECOND INT64_C(1000000000)

/* One is on the display, one waits for the vblank, and one is being drawn. */
#define SE_SCREENS 3

/* The most jobs that are submitted and not yet waited for. */
#define SE_TRACKED_JOBS 16

/* A zeroed object in VRAM. Reading its mapping is slow. */
struct se_buffer {
	uint32_t handle; /* 0 if there is none */
	uint32_t size;
	void *map;
};

/* Something to draw into. */
struct se_surface {
	struct se_buffer buffer;
	int width, height, pitch;
	bool blank; /* the next job need not load it */
};

/* The vblank at which a frame reached the display. */
struct se_vblank {
	uint32_t sequence;
	int64_t nanoseconds;
	bool resumed; /* the display was someone else's before, so the gap is not lateness */
};

/* Takes the new value of one of the controls in input/controls.h. */
struct se_listener {
	void (*hear)(void *context, int control, int value);
	void *context;
};

/* Ignores a negative control, which stands for none. */
static inline void se_tell(const struct se_listener *listener, int control, int value)
{
	if (control >= 0)
		listener->hear(listener->context, control, value);
}

static inline int64_t se_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * SE_SECOND + now.tv_nsec;
}

struct se_device {
	const struct se_device_ops *ops;
	struct drm_spriteengine_query card;
	char reason[SE_REASON_BYTES]; /* optionally says more about the last failure */
};

struct se_device_ops {
	void (*close)(struct se_device *device);

	int (*create)(struct se_device *device, uint32_t type, uint32_t size,
		      struct se_buffer *buffer);
	/* No unfinished job uses the buffer. */
	void (*destroy)(struct se_device *device, struct se_buffer *buffer);

	int (*submit)(struct se_device *device, struct drm_spriteengine_submit *submit,
		      const struct drm_spriteengine_pass *passes);
	/* Waits for a job. Counters, unless NULL, has room for all of its passes and one more. */
	int (*wait)(struct se_device *device, uint64_t job,
		    struct drm_spriteengine_outcome *outcome,
		    struct drm_spriteengine_counters *counters);

	/*
	 * These two alternate. The first queues a screen whose jobs may still be running, and gives
	 * -EINTR if the game was told to quit while it had no display. The second waits until the
	 * screen is on the display.
	 */
	int (*present)(struct se_device *device, const struct se_surface *screen);
	int (*wait_shown)(struct se_device *device, struct se_vblank *vblank);

	void (*poll)(struct se_device *device, const struct se_listener *listener);
};

/* Opens a backend. On failure returns a negative errno and fills in reason. */
typedef int se_device_open(const se_config *config, struct se_device **device, char *reason);

se_device_open se_card_open;

/* The one symbol of the plug-in. */
__attribute__((visibility("default"))) se_device_open se_desktop_open;

#endif
