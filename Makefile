# Builds build/clcheck and runs it. The other targets are in mk/, one topic a file.
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:

BUILD ?= build
CFLAGS ?= -O2 -g
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
PKG_CONFIG ?= pkg-config
VERSION := $(shell cat VERSION)
# This is read before `setup` has installed the compiler.
ARCHITECTURE := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null || uname -m)))
ifeq ($(filter -j%,$(MAKEFLAGS))$(filter-out 0,$(MAKELEVEL)),)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif
# In `make clean all`, nothing may be built while `clean` is still at work.
ifneq ($(filter clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
# Goals run in parallel, so whatever uses a package waits for this.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))
MAKEFLAGS += --no-print-directory

# pkg-config name:Debian package
LIBRARIES := OpenCL:ocl-icd-opencl-dev criterion:libcriterion-dev mpfr:libmpfr-dev sleef:libsleef-dev \
	jansson:libjansson-dev
MODULES := $(foreach library,$(LIBRARIES),$(firstword $(subst :, ,$(library))))

# The shell expands these when a recipe runs, which is after `setup` has installed the libraries.
ALL_CPPFLAGS = -I. -D_GNU_SOURCE -DCL_TARGET_OPENCL_VERSION=300 $$($(PKG_CONFIG) --cflags $(MODULES)) \
	$(foreach version,1_0 1_1 1_2 2_0 2_1 2_2,-DCL_USE_DEPRECATED_OPENCL_$(version)_APIS) $(CPPFLAGS)
ALL_LDLIBS = $$($(PKG_CONFIG) --libs $(MODULES)) -lm -ldl $(LDLIBS)
# Without contraction the references give the same bits on every host.
ALL_CFLAGS = -std=c11 -Wall -Wextra -pthread $(CFLAGS) -ffp-contract=off

# The screens are compiled once for each vector width of the host's architecture, and chosen at run time.
# Their arithmetic on the bits of doubles wraps.
SCREEN_LANES := 2 $(if $(filter x86_64,$(ARCHITECTURE)),4 8)
SCREEN_FLAGS_4 := -mavx2 -mfma
SCREEN_FLAGS_8 := -mavx512f -mavx512dq -mavx512bw -mavx512vl -mprefer-vector-width=512
SCREEN_SOURCES := $(wildcard reference/screen/lanes/*.c)

SOURCES := $(filter-out $(SCREEN_SOURCES),$(sort $(shell find reference opencl cases harness -name '*.c')))
KERNELS := $(sort $(shell find opencl -name '*.cl'))
FAMILIES := $(sort $(notdir $(patsubst %/,%,$(dir $(wildcard cases/*/*.c)))))
COMMANDS := $(sort $(basename $(notdir $(wildcard harness/commands/*.c))))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(KERNELS:%=$(BUILD)/%.o) $(BUILD)/index.o $(BUILD)/repro-text.o \
	$(foreach lanes,$(SCREEN_LANES),$(SCREEN_SOURCES:%.c=$(BUILD)/%.$(lanes).o))
WITHOUT_MAIN := $(filter-out %/harness/main.o,$(OBJECTS))
# What clcheck looks for beside its executable.
RUNTIME_FOLDERS := reports baselines

# Prints a short line in place of the command; V=1 shows the command, and -s neither.
SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
say = $(if $(V)$(SILENT),,@echo '  $1 $@';) mkdir -p $(@D);
COMPILE = $(call say,CC) $(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(call say,LD) $(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(ALL_LDLIBS)

.PHONY: all clean libraries FORCE
all: $(BUILD)/clcheck $(RUNTIME_FOLDERS:%=$(BUILD)/%)

clean:
	rm -rf $(BUILD)

libraries: | $(AFTER_SETUP)
	@missing=; command -v $(PKG_CONFIG) >/dev/null || missing=' pkg-config'; \
	command -v $(firstword $(CC)) >/dev/null || missing="$$missing gcc"; \
	for library in $(LIBRARIES); do \
	    $(PKG_CONFIG) --exists $${library%:*} 2>/dev/null || missing="$$missing $${library#*:}"; \
	done; \
	test -z "$$missing" || { echo "missing Debian packages:$$missing; 'make setup' installs them" >&2; exit 1; }
	@$(PKG_CONFIG) --atleast-version=4.2 mpfr || { echo "MPFR $$($(PKG_CONFIG) --modversion mpfr) is too old;" \
	    "clcheck needs 4.2 or later" >&2; exit 1; }

$(BUILD)/clcheck: $(OBJECTS)
	$(LINK)

$(RUNTIME_FOLDERS:%=$(BUILD)/%):
	$(call say,LN) ln -sfnr $(@F) $@

$(BUILD)/%.o: %.c | libraries
	$(COMPILE)

define screen_rule
$$(BUILD)/%.$1.o: %.c | libraries
	$$(COMPILE) -O3 -fwrapv -fno-trapping-math -fno-math-errno -Wno-psabi -DLANES=$1 $$(SCREEN_FLAGS_$1)
endef
$(foreach lanes,$(SCREEN_LANES),$(eval $(call screen_rule,$(lanes))))

# opencl/a/b.cl becomes `const char a_b_cl[]`.
$(BUILD)/opencl/%.cl.o: opencl/%.cl | libraries
	$(call say,CL) { echo 'const unsigned char $(subst -,_,$(subst /,_,$*))_cl[] = {'; \
	    od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } | $(CC) $(ALL_CFLAGS) -xc -c -o $@ -

$(BUILD)/index.c: FORCE
	@mkdir -p $(@D); sh mk/index.sh '$(VERSION)' '$(PYTHON)' '$(FAMILIES)' '$(COMMANDS)' >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/index.o: $(BUILD)/index.c | libraries
	$(COMPILE)

include $(sort $(wildcard mk/*.mk))
-include $(OBJECTS:.o=.d)
