/* SPDX-License-Identifier: MIT */
#include "core/engine.h"

#include <math.h>

/* A stick at rest reads a little off centre. */
#define DEAD_ZONE 0.15f

static void change(se_engine *se, int control, int value)
{
	struct se_input *input = &se->input;
	int *now = &input->values[control];

	if (control == SE_CONTROL_WHEEL ? !value : *now == value)
		return;
	se_tape_record(se, control, value);
	input->pressed[control] |= value && !*now;
	input->released[control] |= !value;
	*now = control == SE_CONTROL_WHEEL ? (int)((unsigned int)*now + value) : value;
}

/* A pad that goes away lets go of everything. */
static void apply(void *context, int control, int value)
{
	int in_pad = (control - SE_CONTROL_FIRST_PAD) % SE_PAD_CONTROLS;

	if (control >= SE_CONTROL_FIRST_PAD && in_pad == SE_PAD_CONNECTED && !value)
		for (int held = control - in_pad; held < control; held++)
			change(context, held, 0);
	change(context, control, value);
}

/* During a replay, the player can only quit. */
static void hear_player(void *context, int control, int value)
{
	se_engine *se = context;
	struct se_input *input = &se->input;

	if (control == SE_KEY_LEFT_CTRL || control == SE_KEY_RIGHT_CTRL)
		input->ctrl_held[control == SE_KEY_RIGHT_CTRL] = value;
	if (control == SE_KEY_C && value && (input->ctrl_held[0] || input->ctrl_held[1]))
		control = SE_CONTROL_QUIT;
	if (!input->tape.replaying || control == SE_CONTROL_QUIT)
		apply(se, control, value);
}

int se_input_begin_frame(se_engine *se, int ticks)
{
	struct se_input *input = &se->input;

	memset(input->pressed, 0, sizeof(input->pressed));
	memset(input->released, 0, sizeof(input->released));
	input->values[SE_CONTROL_WHEEL] = 0;
	input->values[SE_CONTROL_TICKS] = 1;

	if (input->tape.replaying)
		se_tape_play(se, &(struct se_listener){ apply, se });
	else
		change(se, SE_CONTROL_TICKS, ticks);
	se->device->ops->poll(se->device, &(struct se_listener){ hear_player, se });
	if (se_signals_want_quit())
		change(se, SE_CONTROL_QUIT, 1);
	se_tape_flush(se);

	se->quitting |= input->values[SE_CONTROL_QUIT];
	return SE_CLAMP(input->values[SE_CONTROL_TICKS], 1, SE_MAX_TICKS);
}

/* These give -1 for what does not exist. */
static int key_control(se_key_code key)
{
	return key < SE_KEY_COUNT ? (int)key : -1;
}

static int pad_control(int pad, int first, unsigned int index, unsigned int count)
{
	if (pad < 0 || pad >= SE_MAX_PADS || index >= count)
		return -1;
	return se_pad_control(pad, first + (int)index);
}

static int value_of(const se_engine *se, int control)
{
	return se && control >= 0 ? se->input.values[control] : 0;
}

static bool was_pressed(const se_engine *se, int control)
{
	return se && control >= 0 && se->input.pressed[control];
}

static bool was_released(const se_engine *se, int control)
{
	return se && control >= 0 && se->input.released[control];
}

bool se_key(const se_engine *se, se_key_code key)
{
	return value_of(se, key_control(key)) || se_key_pressed(se, key);
}

bool se_key_pressed(const se_engine *se, se_key_code key)
{
	return was_pressed(se, key_control(key));
}

bool se_key_released(const se_engine *se, se_key_code key)
{
	return was_released(se, key_control(key));
}

se_point se_mouse(const se_engine *se)
{
	return (se_point){ (float)value_of(se, SE_CONTROL_MOUSE_X),
			   (float)value_of(se, SE_CONTROL_MOUSE_Y) };
}

int se_mouse_wheel(const se_engine *se)
{
	return value_of(se, SE_CONTROL_WHEEL);
}

bool se_pad_connected(const se_engine *se, int pad)
{
	return value_of(se, pad_control(pad, SE_PAD_CONNECTED, 0, 1));
}

bool se_button(const se_engine *se, int pad, se_button_code button)
{
	return value_of(se, pad_control(pad, 0, button, SE_BUTTON_COUNT)) ||
	       se_button_pressed(se, pad, button);
}

bool se_button_pressed(const se_engine *se, int pad, se_button_code button)
{
	return was_pressed(se, pad_control(pad, 0, button, SE_BUTTON_COUNT));
}

bool se_button_released(const se_engine *se, int pad, se_button_code button)
{
	return was_released(se, pad_control(pad, 0, button, SE_BUTTON_COUNT));
}

float se_axis(const se_engine *se, int pad, se_axis_code axis)
{
	int value = value_of(se, pad_control(pad, SE_PAD_FIRST_AXIS, axis, SE_AXIS_COUNT));
	float beyond = (fabsf((float)value) / SE_AXIS_FULL - DEAD_ZONE) / (1 - DEAD_ZONE);

	return beyond > 0 ? copysignf(MIN(beyond, 1), (float)value) : 0;
}
