// SPDX-License-Identifier: MIT
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host.h"
#include "protocol.h"

#define RETRY_US 1000

/* The port admits one reader at a time, so threads and processes take turns by opening it. */
static FILE *open_monitor(void)
{
	glob_t found;
	FILE *monitor;

	if (glob("/dev/vport*p" MONITOR_PORT, 0, NULL, &found))
		errx(1, "no monitor: run this program through tests/guest/run");
	while (!(monitor = fopen(found.gl_pathv[0], "re+"))) {
		if (errno != EBUSY)
			err(1, "%s", found.gl_pathv[0]);
		usleep(RETRY_US);
	}
	globfree(&found);
	return monitor;
}

/* Skips to the next message whose `key` is `value`. */
static json_t *wait_for(FILE *monitor, const char *key, const char *value)
{
	json_t *message = NULL;
	char *line = NULL;
	size_t size = 0;

	do {
		json_decref(message);
		if (getline(&line, &size, monitor) < 0)
			err(1, "waiting for QEMU's %s", value);
		message = json_loads(line, 0, NULL);
	} while (strcmp(json_string_value(json_object_get(message, key)) ?: "", value) != 0);
	free(line);
	return message;
}

static void send_command(FILE *monitor, const char *command, json_t *arguments, const char *id)
{
	json_auto_t *message =
		json_pack("{ss ss so*}", "execute", command, "id", id, "arguments", arguments);
	char *text = json_dumps(message, 0);

	if (dprintf(fileno(monitor), "%s", text) < 0)
		err(1, "sending %s", command);
	free(text);
}

/* Only the first handshake of a boot is needed, and QEMU's refusal of the others is skipped. */
static FILE *connect_monitor(void)
{
	FILE *monitor = open_monitor();

	send_command(monitor, "qmp_capabilities", NULL, "handshake");
	return monitor;
}

json_t *host_qmp(const char *command, json_t *arguments)
{
	FILE *monitor = connect_monitor();
	json_auto_t *reply = NULL;
	char id[16];

	snprintf(id, sizeof(id), "%d", gettid());
	send_command(monitor, command, arguments, id);
	reply = wait_for(monitor, "id", id);
	fclose(monitor);
	if (!json_object_get(reply, "return"))
		errx(1, "%s: %s", command, json_dumps(reply, 0));
	return json_incref(json_object_get(reply, "return"));
}

static void tell_host(const char *command, json_t *arguments)
{
	json_decref(host_qmp(command, arguments));
}

static json_t *card_id(int card)
{
	return json_sprintf("card%d", card);
}

struct host_screen host_screen(int card)
{
	struct host_screen screen;
	char path[PATH_MAX];
	uint8_t *bytes;
	size_t count;
	FILE *file;
	int descriptor;

	snprintf(path, sizeof(path), "%s/.screen-XXXXXX", getenv("SE_GUEST_FOLDER"));
	descriptor = mkstemp(path);
	if (descriptor < 0 || close(descriptor))
		err(1, "%s", path);
	tell_host("screendump", json_pack("{ss so}", "filename", path, "device", card_id(card)));

	file = fopen(path, "re");
	if (!file || fscanf(file, "P6 %u %u 255", &screen.width, &screen.height) != 2)
		errx(1, "%s: not a screen dump", path);
	fgetc(file);
	count = (size_t)screen.width * screen.height;
	screen.pixels = malloc(count * sizeof(*screen.pixels));
	bytes = malloc(count * 3);
	if (!screen.pixels || !bytes || fread(bytes, 3, count, file) != count)
		errx(1, "%s: cannot read the pixels", path);
	for (size_t i = 0; i < count; i++)
		screen.pixels[i] = bytes[3 * i] << 16 | bytes[3 * i + 1] << 8 | bytes[3 * i + 2];
	free(bytes);
	fclose(file);
	unlink(path);
	return screen;
}

void host_key(const char *key, bool down)
{
	tell_host("input-send-event",
		  json_pack("{s[{ss s{sb s{ss ss}}}]}", "events", "type", "key", "data", "down",
			    down, "key", "type", "qcode", "data", key));
}

void host_set(int card, const char *property, int64_t value)
{
	tell_host("qom-set", json_pack("{so ss sI}", "path", card_id(card), "property", property,
				       "value", (json_int_t)value));
}

int64_t host_get(int card, const char *property)
{
	json_auto_t *value = host_qmp(
		"qom-get", json_pack("{so ss}", "path", card_id(card), "property", property));

	return json_integer_value(value);
}

static bool is_plugged(int card)
{
	json_auto_t *devices = host_qmp("qom-list", json_pack("{ss}", "path", "peripheral"));
	json_auto_t *id = card_id(card);
	json_t *device;
	size_t i;

	json_array_foreach(devices, i,
			   device) if (json_equal(json_object_get(device, "name"), id)) return true;
	return false;
}

void host_unplug(int card)
{
	tell_host("device_del", json_pack("{so}", "id", card_id(card)));
	while (is_plugged(card))
		usleep(20 * RETRY_US);
}

void host_plug(int card)
{
	tell_host("device_add", json_pack("{ss so so}", "driver", "spriteengine", "id",
					  card_id(card), "bus", json_sprintf("port%d", card)));
}

static void write_file(const char *path, const void *data, size_t bytes, off_t offset)
{
	int file = open(path, O_WRONLY);

	if (file < 0 || pwrite(file, data, bytes, offset) < 0)
		err(1, "%s", path);
	close(file);
}

/* SeaBIOS does not restore these on resume, and the next suspend would then not sleep. */
static void restore_chipset(void)
{
	const char *host_bridge = "/sys/bus/pci/devices/0000:00:00.0/config";
	const char *lpc_bridge = "/sys/bus/pci/devices/0000:00:1f.0/config";
	const uint32_t acpi_base = 0x601, acpi_enable = 0x80, express_base = 0xb0000001;

	write_file(lpc_bridge, &acpi_base, sizeof(acpi_base), 0x40);
	write_file(lpc_bridge, &acpi_enable, sizeof(acpi_enable), 0x44);
	write_file(host_bridge, &express_base, sizeof(express_base), 0x60);
}

/* The launcher sends the wake-up. A guest that never slept waits here until it times out. */
void host_suspend(void)
{
	FILE *monitor = connect_monitor();

	json_decref(wait_for(monitor, "id", "handshake"));
	write_file("/sys/power/state", "mem", strlen("mem"), 0);
	json_decref(wait_for(monitor, "event", "WAKEUP"));
	fclose(monitor);
	restore_chipset();
}
