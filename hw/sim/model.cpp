// SPDX-License-Identifier: MIT
// The C face of harness.sv, compiled once for each Verilated model.
#include VERILATED_HEADER

// Verilator's scheduler writes its flags a byte at a time, and a wider read of them would stall.
#if __has_attribute(optimize)
__attribute__((optimize("no-tree-vectorize", "no-store-merging"))) void
VERILATED_EVAL(decltype(VerilatedTop::rootp) root);
#endif

#include VERILATED_CODE

#include "context.h"

#include <cstring>
#include <new>

#if VM_TRACE
#include <verilated_fst_c.h>
#endif

namespace
{

struct Model {
	Context context;
	VerilatedTop top{ &context };
#if VM_TRACE
	VerilatedFstC waveform;
#endif

	explicit Model(const se_sim_probes &probes) : context(probes)
	{
		top.tick_i = 0;
		top.eval();
#if VM_TRACE
		if (probes.waveform) {
			top.trace(&waveform, INT32_MAX);
			waveform.open(probes.waveform);
		}
#endif
	}

	void tick()
	{
		top.tick_i = !top.tick_i;
		// eval() would add thread bookkeeping that costs as much as a small block's clock.
		VERILATED_EVAL(top.rootp);
#if VM_TRACE
		if (waveform.isOpen()) {
			context.timeInc(5);
			top.rootp->vlSymsp->__Vm_activity = true;
			waveform.dump(context.time());
		}
#endif
	}
};

model *create(const se_sim_probes *probes)
{
	return reinterpret_cast<model *>(new (std::nothrow) Model(*probes));
}

void destroy(model *handle)
{
	auto *self = reinterpret_cast<Model *>(handle);

	self->context.finish();
	delete self;
}

void rising_edge(model *handle, const bus_slave *bus, output_pins *out)
{
	auto *self = reinterpret_cast<Model *>(handle);
	VerilatedTop &top = self->top;

	top.arready_i = bus->arready;
	top.awready_i = bus->awready;
	top.wready_i = bus->wready;
	top.bvalid_i = bus->bvalid;
	top.bresp_i = bus->bresp;
	top.rvalid_i = bus->rvalid;
	if (bus->rvalid) {
		top.rlast_i = bus->rlast;
		top.rresp_i = bus->rresp;
		std::memcpy(top.rdata_i.data(), bus->rdata, BEAT_BYTES);
	}

	self->tick();
#if VM_TRACE
	self->tick(); // a waveform shows both edges
#endif

	out->irq = top.irq_o;
	out->busy = top.busy_o;
	out->pixels = top.pixels_valid_o ? top.pixels_o.data() : nullptr;
	out->bus.rready = top.rready_o;
	out->bus.bready = top.bready_o;
	out->bus.arvalid = top.arvalid_o;
	if (top.arvalid_o) {
		out->bus.araddr = top.araddr_o;
		out->bus.arlen = top.arlen_o;
	}
	out->bus.awvalid = top.awvalid_o;
	if (top.awvalid_o) {
		out->bus.awaddr = top.awaddr_o;
		out->bus.awlen = top.awlen_o;
	}
	out->bus.wvalid = top.wvalid_o;
	if (top.wvalid_o) {
		out->bus.wlast = top.wlast_o;
		out->bus.wstrb = top.wstrb_o;
		out->bus.wdata = top.wdata_o.data();
	}
}

void set_control(model *handle, const control_pins *pins)
{
	VerilatedTop &top = reinterpret_cast<Model *>(handle)->top;

	top.rst_ni = !pins->reset;
	top.reg_awvalid_i = pins->awvalid;
	top.reg_wvalid_i = pins->wvalid;
	top.reg_arvalid_i = pins->arvalid;
	top.reg_address_i = pins->address;
	top.reg_wdata_i = pins->wdata;
	top.vram_mib_i = pins->vram_mib;
	top.vblank_i = pins->vblank;
	top.frame_start_i = pins->frame_start;
	top.beam_i = pins->beam;
}

register_pins get_register_pins(const model *handle)
{
	return read_register_pins(reinterpret_cast<const Model *>(handle)->top);
}

} // namespace

const model_type MODEL_TYPE = { create, destroy, rising_edge, set_control, get_register_pins };
