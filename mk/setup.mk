# `make setup` is the only target that installs anything. It installs what the other goals on the same
# command line need, so a user who runs `make setup check` gets no linters. Alone, it installs for
# `test` and `lint`.
PACKAGES := gcc libc6-dev pkg-config python3 python3-jinja2 \
	$(foreach library,$(LIBRARIES),$(lastword $(subst :, ,$(library))))
SETUP_GOALS = $(or $(filter-out setup,$(MAKECMDGOALS)),test lint)

.PHONY: setup
setup:
	@sh mk/setup.sh $(sort $(PACKAGES) $(foreach goal,$(SETUP_GOALS),$(PACKAGES_$(goal))))
