/* SPDX-License-Identifier: MIT */
/* The desktop backend: the model, with a window that is paced to 60 Hz, or headless and unpaced. */
#include "desktop/model.h"
#include "desktop/window.h"

#include <errno.h>

struct desktop {
	struct se_device device;
	struct se_model *model;
	struct se_window window; /* all zero if headless */

	struct se_surface presented;
	uint64_t last_job, last_presented_job;
	int64_t epoch; /* when tick 0 was */
	int64_t tick; /* at which the last frame was shown */
};

static struct desktop *desktop_of(struct se_device *device)
{
	return (struct desktop *)device;
}

static void close_desktop(struct se_device *device)
{
	se_window_close(&desktop_of(device)->window);
	se_model_destroy(desktop_of(device)->model);
	free(device);
}

static int create_buffer(struct se_device *device, uint32_t type, uint32_t size,
			 struct se_buffer *buffer)
{
	return se_model_create_buffer(desktop_of(device)->model, type, size, buffer);
}

static void destroy_buffer(struct se_device *device, struct se_buffer *buffer)
{
	se_model_destroy_buffer(desktop_of(device)->model, buffer);
}

static int submit_job(struct se_device *device, struct drm_spriteengine_submit *submit,
		      const struct drm_spriteengine_pass *passes)
{
	int error = se_model_submit(desktop_of(device)->model, submit, passes, device->reason);

	if (!error)
		desktop_of(device)->last_job = submit->job;
	return error;
}

static int wait_for_job(struct se_device *device, uint64_t job,
			struct drm_spriteengine_outcome *outcome,
			struct drm_spriteengine_counters *counters)
{
	se_model_wait(desktop_of(device)->model, job, outcome, counters);
	return 0;
}

static int present(struct se_device *device, const struct se_surface *screen)
{
	desktop_of(device)->presented = *screen;
	desktop_of(device)->last_presented_job = desktop_of(device)->last_job;
	return 0;
}

/* A frame that misses the start of its tick is shown at once, in the tick that is under way. */
static void wait_for_tick(struct desktop *desktop)
{
	int64_t due;
	struct timespec until;

	if (!desktop->epoch)
		desktop->epoch = se_now() - SE_SECOND / SE_TICKS_PER_SECOND;
	due = desktop->epoch + (desktop->tick + 1) * SE_SECOND / SE_TICKS_PER_SECOND + 1;
	until = (struct timespec){ due / SE_SECOND, due % SE_SECOND };
	while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR)
		;
	desktop->tick = (se_now() - desktop->epoch) * SE_TICKS_PER_SECOND / SE_SECOND;
}

static int wait_shown(struct se_device *device, struct se_vblank *vblank)
{
	struct desktop *desktop = desktop_of(device);
	struct se_window *window = &desktop->window;

	se_model_wait(desktop->model, desktop->last_presented_job, NULL, NULL);
	if (window->window)
		wait_for_tick(desktop);
	else
		desktop->tick++;
	*vblank = (struct se_vblank){ .sequence = desktop->tick, .nanoseconds = se_now() };
	return !window->window || se_window_show(window, &desktop->presented, device->reason)
		       ? 0
		       : -EIO;
}

static void poll_input(struct se_device *device, const struct se_listener *listener)
{
	if (desktop_of(device)->window.window)
		se_window_poll(&desktop_of(device)->window, listener);
}

static const struct se_device_ops desktop_ops = {
	.close = close_desktop,
	.create = create_buffer,
	.destroy = destroy_buffer,
	.submit = submit_job,
	.wait = wait_for_job,
	.present = present,
	.wait_shown = wait_shown,
	.poll = poll_input,
};

static bool start_model(struct desktop *desktop, char *reason)
{
	desktop->model = se_model_create(&desktop->device.card);
	if (!desktop->model)
		snprintf(reason, SE_REASON_BYTES, "cannot start the model: %s", strerror(errno));
	return desktop->model;
}

int se_desktop_open(const se_config *config, struct se_device **device, char *reason)
{
	struct desktop *desktop = calloc(1, sizeof(*desktop));
	bool windowed = config->backend == SE_BACKEND_WINDOW;

	if (!desktop) {
		snprintf(reason, SE_REASON_BYTES, "out of memory");
		return -ENOMEM;
	}
	desktop->device.ops = &desktop_ops;
	if ((windowed && !se_window_open(&desktop->window, config, reason)) ||
	    !start_model(desktop, reason)) {
		close_desktop(&desktop->device);
		return -ENODEV;
	}
	*device = &desktop->device;
	return 0;
}
