# The front door. Meson builds into build/, and scripts/ sets up whatever is missing.

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all run run-desktop install uninstall deb guest test test-long test-igt test-roots bench
.PHONY: synth formal coverage waveform lint regs clean

all:
	@scripts/build

# These two take DEMO=name, HEADLESS=1, FRAMES=N and SCREENSHOT=file.png.
run:
	@scripts/run-demo guest

run-desktop:
	@scripts/run-demo desktop

# These two take PREFIX=folder and DESTDIR=folder.
install uninstall:
	@scripts/install $@ "$${PREFIX:-/usr/local}" "$$DESTDIR"

deb:
	@scripts/build-deb

# Set up beforehand, since a test has a time limit and no terminal on which sudo could ask.
test: PACKAGES = igt
test-igt: PACKAGES = igt debug-kernel
test-long: PACKAGES = clients debug-kernel
guest:
	@scripts/setup packages build guest test $(PACKAGES)
	@scripts/build
	@scripts/setup guest build/tools/guest/init-static >/dev/null

# These five take ONLY='name...', or any other arguments of `meson test`.
test: guest
	@scripts/report.py tests build --no-suite long --no-suite igt --no-suite roots $(ONLY)

test-long: guest
	@scripts/report.py tests build --suite long $(ONLY)

test-igt: guest
	@scripts/report.py tests build --suite igt $(ONLY)

test-roots:
	@scripts/build build.ninja
	@scripts/report.py tests build --no-rebuild --suite roots $(ONLY)

NEEDS_NO_GUEST = engine-% scenes wide schedule collide overload
bench: $(if $(filter-out $(NEEDS_NO_GUEST),$(or $(ONLY),everything)),guest,all)
	@scripts/report.py bench build $(ONLY)

# Takes FLOW=xilinx, TOP=engine, LANES=4 and SEEDS='1 2 3'.
synth:
	@hw/fpga/synth.py $(or $(FLOW),ecp5) $(TOP:%=--top %) $(LANES:%=--lanes %) \
		$(if $(SEEDS),--seeds $(SEEDS))

formal:
	@tools=$$(scripts/setup conda yosys=0.69) && hw/formal/prove "$$tools" build/formal

coverage:
	@tests/hw/coverage

# Takes SCENE=name or seed, and LANES=4.
waveform:
	@tests/hw/waveform "$$SCENE" $(LANES)

lint:
	@scripts/lint $(ONLY)

regs:
	@python3 hw/regs/generate.py

clean:
	rm -rf build
