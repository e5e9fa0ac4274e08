# `make fuzz` runs each libFuzzer target of tests/fuzz for FUZZ_SECONDS, under ASan and UBSan. What it learns
# and any input that fails stay in build/fuzz.
FUZZ_CC ?= clang
FUZZ_SECONDS ?= 60
FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZED := $(wildcard reference/user/*.c) reference/arena.c reference/floating.c reference/scalar.c
PACKAGES_fuzz += clang libclang-rt-dev

.PHONY: fuzz $(FUZZERS:%=fuzz-%)
fuzz: $(FUZZERS:%=fuzz-%)

$(FUZZERS:%=fuzz-%): fuzz-%: $(BUILD)/fuzz/%
	@mkdir -p $<.corpus
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -verbosity=0 -print_final_stats=1 -artifact_prefix=$<- \
	    $<.corpus tests/fuzz/seeds/$*

$(BUILD)/fuzz/%: tests/fuzz/%.c $(FUZZED) $(wildcard reference/*.h reference/user/*.h) | $(AFTER_SETUP)
	$(call say,CC) $(FUZZ_CC) -std=c11 -I. -D_GNU_SOURCE -DMOST_LAUNCH_BYTES='((size_t)1 << 16)' -O1 -g \
	    -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -o $@ $< $(FUZZED) -lm
