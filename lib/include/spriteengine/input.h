/* SPDX-License-Identifier: MIT */
/*
 * Keyboard, mouse and gamepads, as they were when the frame began. Include <spriteengine.h>.
 * A tap shorter than a frame is pressed, down and released all in one frame.
 */
#ifndef SPRITEENGINE_INPUT_H
#define SPRITEENGINE_INPUT_H

/* A key is a place on the keyboard, named as on a US one. The mouse buttons are keys too. */
/* clang-format off */
typedef enum se_key_code {
	SE_KEY_A, SE_KEY_B, SE_KEY_C, SE_KEY_D, SE_KEY_E, SE_KEY_F, SE_KEY_G, SE_KEY_H, SE_KEY_I,
	SE_KEY_J, SE_KEY_K, SE_KEY_L, SE_KEY_M, SE_KEY_N, SE_KEY_O, SE_KEY_P, SE_KEY_Q, SE_KEY_R,
	SE_KEY_S, SE_KEY_T, SE_KEY_U, SE_KEY_V, SE_KEY_W, SE_KEY_X, SE_KEY_Y, SE_KEY_Z, SE_KEY_0,
	SE_KEY_1, SE_KEY_2, SE_KEY_3, SE_KEY_4, SE_KEY_5, SE_KEY_6, SE_KEY_7, SE_KEY_8, SE_KEY_9,
	SE_KEY_LEFT, SE_KEY_RIGHT, SE_KEY_UP, SE_KEY_DOWN, SE_KEY_SPACE, SE_KEY_ENTER,
	SE_KEY_ESCAPE, SE_KEY_TAB, SE_KEY_BACKSPACE, SE_KEY_INSERT, SE_KEY_DELETE, SE_KEY_HOME,
	SE_KEY_END, SE_KEY_PAGE_UP, SE_KEY_PAGE_DOWN, SE_KEY_LEFT_SHIFT, SE_KEY_RIGHT_SHIFT,
	SE_KEY_LEFT_CTRL, SE_KEY_RIGHT_CTRL, SE_KEY_LEFT_ALT, SE_KEY_RIGHT_ALT, SE_KEY_MINUS,
	SE_KEY_EQUALS, SE_KEY_LEFT_BRACKET, SE_KEY_RIGHT_BRACKET, SE_KEY_BACKSLASH,
	SE_KEY_SEMICOLON, SE_KEY_APOSTROPHE, SE_KEY_GRAVE, SE_KEY_COMMA, SE_KEY_PERIOD,
	SE_KEY_SLASH, SE_KEY_F1, SE_KEY_F2, SE_KEY_F3, SE_KEY_F4, SE_KEY_F5, SE_KEY_F6, SE_KEY_F7,
	SE_KEY_F8, SE_KEY_F9, SE_KEY_F10, SE_KEY_F11, SE_KEY_F12, SE_KEY_KP_0, SE_KEY_KP_1,
	SE_KEY_KP_2, SE_KEY_KP_3, SE_KEY_KP_4, SE_KEY_KP_5, SE_KEY_KP_6, SE_KEY_KP_7, SE_KEY_KP_8,
	SE_KEY_KP_9, SE_KEY_KP_ENTER, SE_KEY_KP_PLUS, SE_KEY_KP_MINUS,
	SE_MOUSE_LEFT, SE_MOUSE_RIGHT, SE_MOUSE_MIDDLE,
	SE_KEY_COUNT
} se_key_code;

typedef enum se_button_code {
	SE_BUTTON_SOUTH, SE_BUTTON_EAST, SE_BUTTON_WEST, SE_BUTTON_NORTH,
	SE_BUTTON_LEFT, SE_BUTTON_RIGHT, SE_BUTTON_UP, SE_BUTTON_DOWN,
	SE_BUTTON_LEFT_SHOULDER, SE_BUTTON_RIGHT_SHOULDER,
	SE_BUTTON_LEFT_STICK, SE_BUTTON_RIGHT_STICK, SE_BUTTON_SELECT, SE_BUTTON_START,
	SE_BUTTON_COUNT
} se_button_code;

typedef enum se_axis_code {
	SE_AXIS_LEFT_X, SE_AXIS_LEFT_Y, SE_AXIS_RIGHT_X, SE_AXIS_RIGHT_Y,
	SE_AXIS_LEFT_TRIGGER, SE_AXIS_RIGHT_TRIGGER,
	SE_AXIS_COUNT
} se_axis_code;
/* clang-format on */

bool se_key(const se_engine *se, se_key_code key);
bool se_key_pressed(const se_engine *se, se_key_code key);
bool se_key_released(const se_engine *se, se_key_code key);

/* In screen pixels. */
se_point se_mouse(const se_engine *se);

/* Notches turned away from the player since the last frame. */
int se_mouse_wheel(const se_engine *se);

/* Pads count from 0. One that is plugged in takes the lowest free number. */
#define SE_MAX_PADS 4

bool se_pad_connected(const se_engine *se, int pad);
bool se_button(const se_engine *se, int pad, se_button_code button);
bool se_button_pressed(const se_engine *se, int pad, se_button_code button);
bool se_button_released(const se_engine *se, int pad, se_button_code button);

/* Sticks go from -1 to 1, right and down, and triggers from 0 to 1. Both rest at exactly 0. */
float se_axis(const se_engine *se, int pad, se_axis_code axis);

#endif
