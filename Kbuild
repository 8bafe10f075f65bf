# SPDX-License-Identifier: GPL-2.0 OR MIT
# The kernel module: make -C KDIR M=$PWD

obj-m := spriteengine.o
spriteengine-y := $(addprefix driver/spriteengine_, \
	bo.o client.o coredump.o crtc.o debugfs.o display.o drv.o engine.o fence.o irq.o kms.o \
	plane.o sched.o submit.o trace.o vram.o)
spriteengine-y += $(addprefix driver/job/spriteengine_, encode.o layout.o outcome.o)

ccflags-y := -I$(obj) $(addprefix -I$(src)/, driver driver/job driver/uapi hw/regs)

# DRM's interfaces change within stable series too, so each is probed by compiling a use of it.
probes := $(src)/driver/spriteengine_probes.c

quiet_cmd_probe = PROBE   $@
      cmd_probe = for name in $$(sed -n 's/^\#ifdef PROBE_//p' $<); do \
	if $(CC) $(c_flags) -fsyntax-only -DPROBE_$$name $< 2>/dev/null; then \
		echo "\#define HAVE_$$name"; \
	fi; done >$@

$(obj)/spriteengine_features.h: $(probes) $(objtree)/include/generated/utsrelease.h FORCE
	$(call if_changed,probe)

$(addprefix $(obj)/, $(spriteengine-y)): $(obj)/spriteengine_features.h
targets += spriteengine_features.h
