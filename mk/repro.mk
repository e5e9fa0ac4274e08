# Reproducers: the linker sends OpenCL calls through harness/repro/wrap.c, and their fixed text is embedded.
RECORDED_CALLS := $(shell sed -n 's/^CALL.\([A-Za-z0-9_]*\).*/\1/p' harness/repro/calls.h)
ALL_LDLIBS += $(RECORDED_CALLS:%=-Wl,--wrap=%)

$(BUILD)/repro-text.c: mk/repro.sh harness/repro/helpers.c.in | libraries
	$(call say,GEN) echo '#include <CL/cl.h>' | $(CC) $(ALL_CPPFLAGS) -E -dM -xc - | sh mk/repro.sh >$@

$(BUILD)/repro-text.o: $(BUILD)/repro-text.c
	$(COMPILE)
