# The unit tests, built with clang, and cross-built for AArch64 and run under qemu-user.
PACKAGES_test-clang += clang
PACKAGES_bundle-aarch64 += gcc-aarch64-linux-gnu libc6-dev-arm64-cross
PACKAGES_test-aarch64 += $(PACKAGES_bundle-aarch64) qemu-user

# Where the arm64 libraries are: empty for Debian's multiarch packages, or a board's root file system.
AARCH64_ROOT ?=
AARCH64_LIBRARIES = $(AARCH64_ROOT)/usr/lib/aarch64-linux-gnu
AARCH64 = PKG_CONFIG_SYSROOT_DIR=$(AARCH64_ROOT) \
	PKG_CONFIG_LIBDIR=$(AARCH64_LIBRARIES)/pkgconfig:$(AARCH64_ROOT)/usr/share/pkgconfig \
	$(MAKE) BUILD=$(BUILD)/aarch64 CC='$(AARCH64_CC)'
AARCH64_CC = aarch64-linux-gnu-gcc $(if $(AARCH64_ROOT),--sysroot=$(AARCH64_ROOT))
QEMU = $(shell command -v qemu-aarch64 || echo qemu-aarch64)

.PHONY: test-clang test-aarch64 bundle-aarch64
test-clang: | libraries
	$(MAKE) BUILD=$(BUILD)/clang CC=clang all $(BUILD)/clang/unit-tests
	$(BUILD)/clang/unit-tests

test-aarch64: | $(AFTER_SETUP)
	+$(AARCH64) all $(BUILD)/aarch64/emulated-unit-tests
	QEMU_LD_PREFIX=$(AARCH64_ROOT)/ CLCHECK_EMULATOR=$(QEMU) $(QEMU) $(BUILD)/aarch64/emulated-unit-tests

bundle-aarch64: | $(AFTER_SETUP)
	+$(AARCH64) bundle

$(BUILD)/emulated-unit-tests: $(BUILD)/tests/emulated/execve.o $(UNIT_OBJECTS) $(WITHOUT_MAIN)
	$(LINK)
