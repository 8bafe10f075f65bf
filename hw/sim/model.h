/* SPDX-License-Identifier: MIT */
/* A Verilated block behind C calls. */
#ifndef SE_SIM_MODEL_H
#define SE_SIM_MODEL_H

#include "pins.h"
#include "spriteengine_sim.h"

#ifdef __cplusplus
extern "C" {
#endif

struct model;

struct model_type {
	struct model *(*create)(const struct se_sim_probes *probes); /* NULL without memory */
	void (*destroy)(struct model *model);

	/* Makes a rising edge. The block sees bus, and any new control pins, from then on. */
	void (*clock)(struct model *model, const struct bus_slave *bus, struct output_pins *out);
	void (*set_control)(struct model *model, const struct control_pins *pins);
	struct register_pins (*register_pins)(const struct model *model);
};

extern const struct model_type engine_model, scan_out_model;

#ifdef __cplusplus
}
#endif

#endif
