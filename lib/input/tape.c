/* SPDX-License-Identifier: MIT */
/* A tape is text, a line for each change: the frame, the control's name and its new value. */
#include "core/engine.h"
#include "core/file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#define MAX_TAPE_BYTES ((size_t)256 << 20)

#define KEY_NAME(name, evdev, sdl) [SE_KEY_##name] = #name,
#define BUTTON_NAME(name, evdev, sdl) [SE_BUTTON_##name] = #name,
#define AXIS_NAME(name, evdev, sdl) [SE_PAD_FIRST_AXIS + SE_AXIS_##name] = #name,

/* clang-format off */
static const char *const names[SE_CONTROL_FIRST_PAD] = {
	SE_EACH_KEY(KEY_NAME)
	[SE_MOUSE_LEFT] = "MOUSE_LEFT",
	[SE_MOUSE_RIGHT] = "MOUSE_RIGHT",
	[SE_MOUSE_MIDDLE] = "MOUSE_MIDDLE",
	[SE_CONTROL_MOUSE_X] = "MOUSE_X",
	[SE_CONTROL_MOUSE_Y] = "MOUSE_Y",
	[SE_CONTROL_WHEEL] = "WHEEL",
	[SE_CONTROL_TICKS] = "TICKS",
	[SE_CONTROL_QUIT] = "QUIT",
};

/* These follow "PAD0_" and so on. */
static const char *const pad_names[SE_PAD_CONTROLS] = {
	SE_EACH_BUTTON(BUTTON_NAME)
	SE_EACH_AXIS(AXIS_NAME)
	[SE_PAD_CONNECTED] = "CONNECTED",
};
/* clang-format on */

static int find_name(const char *const *table, int count, const char *name)
{
	while (count-- && strcmp(table[count], name) != 0)
		;
	return count;
}

/* Returns -1 for an unknown name. */
static int control_named(const char *name)
{
	int control;

	if (strncmp(name, "PAD", 3) != 0 || name[3] < '0' || name[3] >= '0' + SE_MAX_PADS ||
	    name[4] != '_')
		return find_name(names, SE_COUNT_OF(names), name);
	control = find_name(pad_names, SE_COUNT_OF(pad_names), name + 5);
	return control < 0 ? -1 : se_pad_control(name[3] - '0', control);
}

static bool parse_number(const char *word, long long least, long long *number)
{
	char *end;

	*number = word ? strtoll(word, &end, 10) : 0;
	return word && !*end && *number >= least && *number <= INT32_MAX;
}

static bool parse_line(se_engine *se, char *line)
{
	struct se_tape *tape = &se->input.tape;
	struct se_tape_event *event;
	long long frame, value;
	char *words[4], *rest;
	int control;

	*strchrnul(line, '#') = 0;
	for (size_t i = 0; i < SE_COUNT_OF(words); i++)
		words[i] = strtok_r(i ? NULL : line, " \t\r", &rest);
	if (!words[0])
		return true;
	if (!parse_number(words[0], 0, &frame) || !parse_number(words[2], INT32_MIN, &value) ||
	    words[3])
		return se_fail(se, "expected a frame, a control and a value");
	control = control_named(words[1]);
	if (control < 0)
		return se_fail(se, "there is no control \"%s\"", words[1]);
	if (tape->events.count &&
	    (uint64_t)frame < tape->events.items[tape->events.count - 1].frame)
		return se_fail(se, "frame %lld comes after a later one", frame);

	event = SE_ARRAY_PUSH(tape->events);
	if (!event)
		return se_fail_memory(se);
	*event = (struct se_tape_event){ frame, control, (int)value };
	return true;
}

static bool load_replay(se_engine *se, const char *path)
{
	size_t size;
	char *text = se_file_read(se, path, MAX_TAPE_BYTES, &size);
	char *rest = text ? se_after_bom(text) : NULL;
	bool parsed = text;

	if (text && strlen(text) != size)
		parsed = se_fail(se, "%s: not a text file", path);
	for (int number = 1; parsed && rest; number++)
		parsed = parse_line(se, strsep(&rest, "\n")) ||
			 se_fail_within(se, "%s:%d", path, number);
	free(text);
	se->input.tape.replaying = true;
	return parsed;
}

bool se_tape_open(se_engine *se, const char *record_path, const char *replay_path)
{
	struct se_tape *tape = &se->input.tape;

	if (replay_path && !load_replay(se, replay_path))
		return false;
	if (!record_path)
		return true;
	tape->recording_path = strdup(record_path);
	tape->recording = tape->recording_path ? fopen(record_path, "we") : NULL;
	return tape->recording || se_fail(se, "%s: %s", record_path, strerror(errno));
}

void se_tape_close(se_engine *se)
{
	struct se_tape *tape = &se->input.tape;

	if (tape->recording && fclose(tape->recording))
		se_fail(se, "%s: %s", tape->recording_path, strerror(errno));
	free(tape->recording_path);
	free(tape->events.items);
}

void se_tape_record(se_engine *se, int control, int value)
{
	FILE *file = se->input.tape.recording;
	int in_pads = control - SE_CONTROL_FIRST_PAD;

	if (!file)
		return;
	if (in_pads < 0)
		fprintf(file, "%" PRIu64 " %s %d\n", se->frame, names[control], value);
	else
		fprintf(file, "%" PRIu64 " PAD%d_%s %d\n", se->frame, in_pads / SE_PAD_CONTROLS,
			pad_names[in_pads % SE_PAD_CONTROLS], value);
}

/* Each frame, so that the tape of a game that crashes leads up to the crash. */
void se_tape_flush(se_engine *se)
{
	struct se_tape *tape = &se->input.tape;

	if (tape->recording && fflush(tape->recording))
		se_fail(se, "%s: %s", tape->recording_path, strerror(errno));
}

void se_tape_play(se_engine *se, const struct se_listener *listener)
{
	struct se_tape *tape = &se->input.tape;

	for (; tape->played < tape->events.count; tape->played++) {
		const struct se_tape_event *event = &tape->events.items[tape->played];

		if (event->frame > se->frame)
			break;
		se_tell(listener, event->control, event->value);
	}
}
