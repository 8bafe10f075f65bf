/* SPDX-License-Identifier: MIT */
/* What C++ shims share. Include it after the model's own header. */
#ifndef SE_SIM_CONTEXT_H
#define SE_SIM_CONTEXT_H

#include "model.h"

#include <atomic>
#include <string>
#include <unistd.h>

#if VM_COVERAGE
#include <verilated_cov.h>
#endif

namespace
{

struct Context : VerilatedContext {
	std::string coverage_folder;

	explicit Context(const se_sim_probes &probes)
	    : coverage_folder(probes.coverage ? probes.coverage : "")
	{
		threads(1);
		traceEverOn(VM_TRACE);
		if (probes.power_on_seed) {
			randReset(2);
			randSeed(static_cast<int>(probes.power_on_seed % INT32_MAX) + 1);
		}
		Verilated::threadContextp(this);
	}

	// Call this just before the model is destroyed.
	void finish()
	{
		Verilated::threadContextp(this);
#if VM_COVERAGE
		static std::atomic<unsigned> files;
		std::string name = std::to_string(getpid()) + "-" + std::to_string(files++);

		if (!coverage_folder.empty())
			coveragep()->write((coverage_folder + "/" VERILATED_NAME + name).c_str());
#endif
	}
};

register_pins read_register_pins(const VerilatedTop &top)
{
	register_pins pins{};

	pins.awready = top.reg_awready_o;
	pins.wready = top.reg_wready_o;
	pins.bvalid = top.reg_bvalid_o;
	pins.arready = top.reg_arready_o;
	pins.rvalid = top.reg_rvalid_o;
	pins.rdata = top.reg_rdata_o;
	return pins;
}

} // namespace

#endif
