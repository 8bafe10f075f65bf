// SPDX-License-Identifier: MIT
#include "card_model.h"

#include VERILATED_HEADER
#include "context.h"

#include <cstring>

namespace
{

struct Card {
	Context context;
	VerilatedTop top{ &context };
	const video_port *video;
	control_pins control{};
	int64_t until_pixel = 0;

	explicit Card(const se_sim_probes &probes)
	    : context(probes), video(static_cast<const video_port *>(probes.opaque))
	{
		top.clk_i = 0;
		top.pixel_clk_i = 0;
		top.eval();
	}

	void pulse(CData &clock)
	{
		clock = 1;
		VERILATED_EVAL(top.rootp);
		clock = 0;
	}

	// Runs the pixel clock up to the bus clock's next edge.
	void run_video()
	{
		for (; until_pixel < video->bus_period; until_pixel += video->pixel_period) {
			VERILATED_EVAL(top.rootp);
			pulse(top.pixel_clk_i);

			video_pins pins{ !!top.timing_o, !!top.visible_o, !!top.hsync_o,
					 !!top.vsync_o,	 top.rgb_o,	  top.tmds_o };

			video->pixel(video->opaque, &pins);
		}
		until_pixel -= video->bus_period;
	}

	void drive(const bus_slave &bus)
	{
		top.rst_ni = !control.reset;
		top.vram_mib_i = control.vram_mib;
		top.reg_awvalid_i = control.awvalid;
		top.reg_wvalid_i = control.wvalid;
		top.reg_arvalid_i = control.arvalid;
		top.reg_awaddr_i = top.reg_araddr_i = control.address;
		top.reg_wdata_i = control.wdata;
		top.reg_bready_i = top.reg_rready_i = 1;
		top.mem_arready_i = bus.arready;
		top.mem_rvalid_i = bus.rvalid;
		top.mem_rid_i = bus.rid;
		top.mem_rlast_i = bus.rlast;
		top.mem_rresp_i = bus.rresp;
		top.mem_awready_i = bus.awready;
		top.mem_wready_i = bus.wready;
		top.mem_bvalid_i = bus.bvalid;
		top.mem_bresp_i = bus.bresp;
		std::memcpy(top.mem_rdata_i.data(), bus.rdata, BEAT_BYTES);
		VERILATED_EVAL(top.rootp);
	}
};

model *create(const se_sim_probes *probes)
{
	return reinterpret_cast<model *>(new Card(*probes));
}

void destroy(model *handle)
{
	auto *card = reinterpret_cast<Card *>(handle);

	card->context.finish();
	delete card;
}

void rising_edge(model *handle, const bus_slave *bus, output_pins *out)
{
	auto *card = reinterpret_cast<Card *>(handle);
	VerilatedTop &top = card->top;

	card->run_video();
	card->pulse(top.clk_i);
	card->drive(*bus);

	*out = output_pins{ { !!top.mem_arvalid_o, !!top.mem_rready_o, !!top.mem_awvalid_o,
			      !!top.mem_wvalid_o, !!top.mem_wlast_o, !!top.mem_bready_o,
			      top.mem_arid_o, top.mem_arlen_o, top.mem_awlen_o, top.mem_araddr_o,
			      top.mem_awaddr_o, top.mem_wstrb_o, top.mem_wdata_o.data() },
			    !!top.irq_o,
			    true,
			    nullptr };
}

void set_control(model *handle, const control_pins *pins)
{
	reinterpret_cast<Card *>(handle)->control = *pins;
}

register_pins get_register_pins(const model *handle)
{
	return read_register_pins(reinterpret_cast<const Card *>(handle)->top);
}

} // namespace

const model_type card_model = { create, destroy, rising_edge, set_control, get_register_pins };
