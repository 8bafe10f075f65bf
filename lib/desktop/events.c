/* SPDX-License-Identifier: MIT */
/* SDL's events as controls. */
#include "core/array.h"
#include "desktop/window.h"
#include "input/controls.h"

/* Each holds one more than the control, so that the gaps mean none. */
#define KEY(name, evdev, sdl) [SDL_SCANCODE_##sdl] = 1 + SE_KEY_##name,
#define BUTTON(name, evdev, sdl) [SDL_CONTROLLER_BUTTON_##sdl] = 1 + SE_BUTTON_##name,
#define AXIS(name, evdev, sdl) [SDL_CONTROLLER_AXIS_##sdl] = 1 + SE_PAD_FIRST_AXIS + SE_AXIS_##name,

static const uint8_t keys[SDL_NUM_SCANCODES] = { SE_EACH_KEY(KEY) };
static const uint8_t buttons[256] = { SE_EACH_BUTTON(BUTTON) };
static const uint8_t axes[256] = { SE_EACH_AXIS(AXIS) };
static const uint8_t mouse_buttons[256] = {
	[SDL_BUTTON_LEFT] = 1 + SE_MOUSE_LEFT,
	[SDL_BUTTON_RIGHT] = 1 + SE_MOUSE_RIGHT,
	[SDL_BUTTON_MIDDLE] = 1 + SE_MOUSE_MIDDLE,
};

/* Returns -1 if it is not one of ours. NULL finds a free number. */
static int find_pad(const struct se_window *window, const SDL_GameController *controller)
{
	for (int pad = 0; pad < SE_MAX_PADS; pad++)
		if (window->pads[pad] == controller)
			return pad;
	return -1;
}

static int pad_of_instance(const struct se_window *window, SDL_JoystickID instance)
{
	const SDL_GameController *controller = SDL_GameControllerFromInstanceID(instance);

	return controller ? find_pad(window, controller) : -1;
}

static void tell_pad(const struct se_listener *listener, int pad, int control, int value)
{
	if (pad >= 0 && control >= 0)
		se_tell(listener, se_pad_control(pad, control), value);
}

static void connect_pad(struct se_window *window, int index, const struct se_listener *listener)
{
	int pad = find_pad(window, NULL);

	if (pad < 0 || pad_of_instance(window, SDL_JoystickGetDeviceInstanceID(index)) >= 0)
		return;
	window->pads[pad] = SDL_GameControllerOpen(index);
	tell_pad(listener, pad, SE_PAD_CONNECTED, window->pads[pad] != NULL);
}

static void disconnect_pad(struct se_window *window, int pad, const struct se_listener *listener)
{
	if (pad < 0)
		return;
	SDL_GameControllerClose(window->pads[pad]);
	window->pads[pad] = NULL;
	tell_pad(listener, pad, SE_PAD_CONNECTED, 0);
}

static void toggle_fullscreen(SDL_Window *window)
{
	SDL_SetWindowFullscreen(window,
				~SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void on_key(struct se_window *window, const SDL_KeyboardEvent *key,
		   const struct se_listener *listener)
{
	SDL_Scancode code = key->keysym.scancode;

	if (key->repeat)
		return;
	if (key->state && code == SDL_SCANCODE_RETURN && key->keysym.mod & KMOD_ALT)
		toggle_fullscreen(window->window);
	else if (key->state && key->keysym.sym == SDLK_c && key->keysym.mod & KMOD_CTRL)
		se_tell(listener, SE_CONTROL_QUIT, 1); /* wherever the layout has its C */
	else
		se_tell(listener, keys[code] - 1, key->state);
}

static void on_event(struct se_window *window, const SDL_Event *event,
		     const struct se_listener *listener)
{
	switch (event->type) {
	case SDL_QUIT:
		se_tell(listener, SE_CONTROL_QUIT, 1);
		break;
	case SDL_KEYDOWN:
	case SDL_KEYUP:
		on_key(window, &event->key, listener);
		break;
	case SDL_MOUSEMOTION:
		se_tell(listener, SE_CONTROL_MOUSE_X,
			SE_CLAMP(event->motion.x, 0, window->width - 1));
		se_tell(listener, SE_CONTROL_MOUSE_Y,
			SE_CLAMP(event->motion.y, 0, window->height - 1));
		break;
	case SDL_MOUSEBUTTONDOWN:
	case SDL_MOUSEBUTTONUP:
		se_tell(listener, mouse_buttons[event->button.button] - 1, event->button.state);
		break;
	case SDL_MOUSEWHEEL:
		se_tell(listener, SE_CONTROL_WHEEL, event->wheel.y);
		break;
	case SDL_CONTROLLERDEVICEADDED:
		connect_pad(window, event->cdevice.which, listener);
		break;
	case SDL_CONTROLLERDEVICEREMOVED:
		disconnect_pad(window, pad_of_instance(window, event->cdevice.which), listener);
		break;
	case SDL_CONTROLLERBUTTONDOWN:
	case SDL_CONTROLLERBUTTONUP:
		tell_pad(listener, pad_of_instance(window, event->cbutton.which),
			 buttons[event->cbutton.button] - 1, event->cbutton.state);
		break;
	case SDL_CONTROLLERAXISMOTION:
		tell_pad(listener, pad_of_instance(window, event->caxis.which),
			 axes[event->caxis.axis] - 1, event->caxis.value);
		break;
	default:
		break;
	}
}

void se_window_poll(struct se_window *window, const struct se_listener *listener)
{
	SDL_Event event;

	while (SDL_PollEvent(&event))
		on_event(window, &event, listener);
}
