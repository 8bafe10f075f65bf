// SPDX-License-Identifier: MIT
#include "monitor.h"

#include <stdlib.h>

#define NOT_CONTROL (-1)

/* DVI's code keeps the ones and zeros sent within this many of each other. */
#define MOST_DISPARITY 10

static int decode_control(uint32_t symbol)
{
	static const uint32_t symbols[] = { 0x354, 0x0ab, 0x154, 0x2ab };

	for (int control = 0; control < 4; control++)
		if (symbol == symbols[control])
			return control;
	return NOT_CONTROL;
}

static uint32_t decode_data(uint32_t symbol)
{
	uint32_t word = symbol & 0x200 ? ~symbol : symbol;

	return (word ^ word << 1 ^ (symbol & 0x100 ? 0 : 0xfe)) & 0xff;
}

static void expect(struct monitor *monitor, bool holds, const char *problem)
{
	if (!holds && !monitor->problem)
		monitor->problem = problem;
}

static uint32_t receive_channel(struct monitor *monitor, int channel, uint32_t symbol)
{
	expect(monitor, decode_control(symbol) == NOT_CONTROL, "blanking among the visible pixels");
	expect(monitor, __builtin_popcount((symbol ^ symbol >> 1) & 0x7f) <= 3,
	       "a pixel's symbol has needless transitions");
	monitor->disparity[channel] += 2 * __builtin_popcount(symbol) - 10;
	expect(monitor, abs(monitor->disparity[channel]) <= MOST_DISPARITY, "DC is not balanced");
	return decode_data(symbol) << 8 * channel;
}

static bool is_visible(struct raster_axis axis, uint32_t position)
{
	return position - axis.sync - axis.back < axis.visible;
}

static uint32_t total(struct raster_axis axis)
{
	return axis.sync + axis.back + axis.visible + axis.front;
}

/* Counts from the leading edges of the syncs, and holds every symbol to the standard's figures. */
void monitor_receive(struct monitor *monitor, uint32_t symbols)
{
	const struct raster *raster = &monitor->raster;
	int control = decode_control(symbols & 0x3ff);
	int pulses = raster->positive_sync ? control : control ^ 3;
	bool vsync = control != NOT_CONTROL && pulses & 2;

	monitor->locked |= vsync && !monitor->vsync;
	monitor->vsync = vsync;
	if (!monitor->locked)
		return;

	if (is_visible(raster->x, monitor->x) && is_visible(raster->y, monitor->y)) {
		uint32_t x = monitor->x - raster->x.sync - raster->x.back;
		uint32_t y = monitor->y - raster->y.sync - raster->y.back;
		uint32_t rgb = 0;

		for (int channel = 0; channel < 3; channel++)
			rgb |= receive_channel(monitor, channel, symbols >> 10 * channel & 0x3ff);
		monitor->pixels[y * raster->x.visible + x] = rgb;
		monitor->frames += x + 1 == raster->x.visible && y + 1 == raster->y.visible;
	} else {
		expect(monitor,
		       control != NOT_CONTROL && decode_control(symbols >> 10 & 0x3ff) == 0 &&
			       decode_control(symbols >> 20) == 0,
		       "no control symbols in the blanking");
		expect(monitor, (pulses & 1) == (monitor->x < raster->x.sync), "hsync is mistimed");
		expect(monitor, vsync == (monitor->y < raster->y.sync), "vsync is mistimed");
		monitor->disparity[0] = monitor->disparity[1] = monitor->disparity[2] = 0;
	}

	monitor->x = (monitor->x + 1) % total(raster->x);
	if (monitor->x == 0)
		monitor->y = (monitor->y + 1) % total(raster->y);
}
