# Formatters and linters on all code, tests included; the type checker on the Python source.
CODE_FOLDERS := reference opencl cases harness tests
LINTED_C = $(sort $(shell find $(CODE_FOLDERS) -name '*.c'))
FORMATTED = $(LINTED_C) $(shell find $(CODE_FOLDERS) -name '*.h') $(KERNELS)
SCRIPTS = .ci/run $(shell find . -path ./$(BUILD) -prune -o \( -name '*.sh' -o -name '*.bash' \) -print)
# The analyser follows fewer paths than by default, which would take most of the time that CI has.
ANALYSIS := -Xclang -analyzer-config -Xclang max-nodes=12000
PACKAGES_format += clang-format
PACKAGES_lint += clang-format clang-tidy flake8 mypy shellcheck

.PHONY: lint format
lint: $(LINTED_C:%.c=$(BUILD)/%.tidy) | libraries
	@clang-format --dry-run --Werror $(FORMATTED)
	$(PYTHON) -m flake8
	$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy reports
	shellcheck $(SCRIPTS)

format: | $(AFTER_SETUP)
	@clang-format -i $(FORMATTED)

$(BUILD)/%.tidy: %.c .clang-tidy | libraries
	$(call say,TIDY) clang-tidy --quiet $< -- $(ALL_CPPFLAGS) -std=c11 -Wall -Wextra -DLANES=2 $(ANALYSIS) >$@.log 2>&1 \
	    || { cat $@.log; exit 1; }
	@$(CC) $(ALL_CPPFLAGS) -DLANES=2 -MM -MP -MT $@ -MF $@.d $< && mv $@.log $@

-include $(LINTED_C:%.c=$(BUILD)/%.tidy.d)
