// SPDX-License-Identifier: MIT
/* Asks an X window to close, as a window manager does when its button is clicked. */
#include <X11/Xlib.h>
#include <err.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
	Display *display = XOpenDisplay(NULL);
	XEvent event = { .xclient = { .type = ClientMessage, .format = 32 } };

	if (argc != 2 || !display)
		errx(1, "usage: DISPLAY=:N close_window WINDOW-ID");
	event.xclient.window = strtoul(argv[1], NULL, 0);
	event.xclient.message_type = XInternAtom(display, "WM_PROTOCOLS", False);
	event.xclient.data.l[0] = (long)XInternAtom(display, "WM_DELETE_WINDOW", False);
	XSendEvent(display, event.xclient.window, False, NoEventMask, &event);
	return XCloseDisplay(display);
}
