/* SPDX-License-Identifier: MIT */
/* The whole card, card.sv, with both its clocks. It is always busy. */
#ifndef CARD_MODEL_H
#define CARD_MODEL_H

#include "model.h"

#ifdef __cplusplus
extern "C" {
#endif

struct video_pins {
	bool timing, visible, hsync, vsync;
	uint32_t rgb;
	uint32_t tmds; /* ten bits a channel, blue lowest */
};

struct video_port {
	uint32_t bus_period, pixel_period; /* in any one unit */
	void (*pixel)(void *opaque, const struct video_pins *pins);
	void *opaque;
};

/* Its probes' opaque is a struct video_port. */
extern const struct model_type card_model;

#ifdef __cplusplus
}
#endif

#endif
