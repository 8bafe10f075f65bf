/* SPDX-License-Identifier: MIT */
/* The card backend: the driver's ioctls, its display, and the console and input around them. */
#include "card/console.h"
#include "card/display.h"
#include "card/evdev.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xf86drm.h>

/* sysfs shows whose a node is even to someone who may not open it. */
#define CARD_PATTERN "/sys/bus/pci/drivers/spriteengine/*/drm/card*"

/* How long to wait for a display server to let go, after its terminal has been left. */
#define MASTER_TRIES 100
#define MASTER_PAUSE_US 20000

struct card {
	struct se_device device;
	int fd;
	struct se_display display;
	struct se_console console;
	struct se_evdev input;
};

static struct card *card_of(struct se_device *device)
{
	return (struct card *)device;
}

static int call(struct se_device *device, unsigned long request, void *argument)
{
	return drmIoctl(card_of(device)->fd, request, argument) ? -errno : 0;
}

static void close_card(struct se_device *device)
{
	struct card *card = card_of(device);

	se_evdev_close(&card->input);
	close(card->fd);
	se_console_close(&card->console);
	free(card);
}

static int map_buffer(struct se_device *device, struct se_buffer *buffer)
{
	struct drm_spriteengine_mmap_offset place = { .handle = buffer->handle };
	int error = call(device, DRM_IOCTL_SPRITEENGINE_MMAP_OFFSET, &place);

	if (error)
		return error;
	buffer->map = mmap(NULL, buffer->size, PROT_READ | PROT_WRITE, MAP_SHARED,
			   card_of(device)->fd, (off_t)place.offset);
	return buffer->map == MAP_FAILED ? -errno : 0;
}

static int create_buffer(struct se_device *device, uint32_t type, uint32_t size,
			 struct se_buffer *buffer)
{
	struct drm_spriteengine_create create = { .size = size, .type = type };
	int error = call(device, DRM_IOCTL_SPRITEENGINE_CREATE, &create);
	struct se_buffer created = { .handle = create.handle, .size = create.size };

	if (error)
		return error;
	error = map_buffer(device, &created);
	if (error)
		drmCloseBufferHandle(card_of(device)->fd, created.handle);
	else
		*buffer = created;
	return error;
}

static void destroy_buffer(struct se_device *device, struct se_buffer *buffer)
{
	munmap(buffer->map, buffer->size);
	drmCloseBufferHandle(card_of(device)->fd, buffer->handle);
}

static int submit_job(struct se_device *device, struct drm_spriteengine_submit *submit,
		      const struct drm_spriteengine_pass *passes)
{
	submit->passes = (uintptr_t)passes;
	submit->pass_size = sizeof(*passes);
	return call(device, DRM_IOCTL_SPRITEENGINE_SUBMIT, submit);
}

static int wait_for_job(struct se_device *device, uint64_t job,
			struct drm_spriteengine_outcome *outcome,
			struct drm_spriteengine_counters *counters)
{
	struct drm_spriteengine_get_outcome get = {
		.job = job,
		.deadline_ns = INT64_MAX, /* the driver ends a job that hangs */
		.counters = (uintptr_t)counters,
		.counter_count = counters ? DRM_SPRITEENGINE_MAX_PASSES + 1 : 0,
	};
	int error = call(device, DRM_IOCTL_SPRITEENGINE_OUTCOME, &get);

	*outcome = get.outcome;
	return error;
}

/* The game stands still while another terminal has the display. */
static bool sit_out_switch(struct card *card)
{
	se_evdev_suspend(&card->input);
	drmDropMaster(card->fd);
	if (!se_console_leave(&card->console))
		return false;
	for (int tries = 0; drmSetMaster(card->fd) && errno == EBUSY && tries < MASTER_TRIES;
	     tries++)
		usleep(MASTER_PAUSE_US);
	card->display.mode_is_set = false;
	return true;
}

static int present(struct se_device *device, const struct se_surface *screen)
{
	struct card *card = card_of(device);

	if (se_console_wanted(&card->console) && !sit_out_switch(card))
		return -EINTR;
	return se_display_flip(&card->display, screen);
}

static int wait_shown(struct se_device *device, struct se_vblank *vblank)
{
	return se_display_wait(&card_of(device)->display, vblank);
}

static void poll_input(struct se_device *device, const struct se_listener *listener)
{
	struct card *card = card_of(device);

	se_evdev_poll(&card->input, listener);
	if (card->input.wanted_terminal)
		se_console_switch(&card->console, card->input.wanted_terminal);
	card->input.wanted_terminal = 0;
}

static const struct se_device_ops card_ops = {
	.close = close_card,
	.create = create_buffer,
	.destroy = destroy_buffer,
	.submit = submit_job,
	.wait = wait_for_job,
	.present = present,
	.wait_shown = wait_shown,
	.poll = poll_input,
};

static int open_node(struct card *card, const char *name, const se_config *config, char *reason)
{
	char path[64];
	int error;

	snprintf(path, sizeof(path), DRM_DIR_NAME "/%s", name);
	card->fd = open(path, O_RDWR | O_CLOEXEC);
	error = card->fd < 0 ? -errno : 0;
	if (!error && !drmIsMaster(card->fd))
		error = -EBUSY;
	if (!error)
		error = call(&card->device, DRM_IOCTL_SPRITEENGINE_QUERY, &card->device.card);
	if (!error)
		error = se_display_open(&card->display, card->fd, config->width, config->height);
	if (!error)
		return 0;

	snprintf(reason, SE_REASON_BYTES, "cannot use the card %s: %s", path,
		 error == -EBUSY ? "another program has its display" : strerror(-error));
	if (card->fd >= 0)
		close(card->fd);
	return error;
}

int se_card_open(const se_config *config, struct se_device **device, char *reason)
{
	struct card *card = calloc(1, sizeof(*card));
	glob_t nodes = { 0 };
	int error = card ? -ENODEV : -ENOMEM;

	snprintf(reason, SE_REASON_BYTES,
		 card ? "there is no card, or its driver is not loaded" : "out of memory");
	if (!card)
		return error;
	glob(CARD_PATTERN, 0, NULL, &nodes);
	for (size_t i = 0; error && i < nodes.gl_pathc; i++)
		error = open_node(card, basename(nodes.gl_pathv[i]), config, reason);
	globfree(&nodes);
	if (error) {
		free(card);
		return error;
	}

	card->device.ops = &card_ops;
	se_console_open(&card->console);
	se_evdev_open(&card->input, config->width, config->height);
	*device = &card->device;
	return 0;
}
