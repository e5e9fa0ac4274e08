# The suite's own tests: Criterion tests that need no device, then pytest on the real program.
UNIT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(sort $(shell find tests/unit -name '*.c')))
LAYER_SOURCES := $(sort $(shell find tests/layer -name '*.c'))
LAYER_OBJECTS := $(LAYER_SOURCES:%.c=$(BUILD)/%.o)
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
# The tests of reports/ need a browser, a JSON Schema validator and ssh-keygen.
PACKAGES_test += pocl-opencl-icd python3-pytest python3-pytest-xdist chromium python3-jsonschema openssh-client
PYTEST = CLCHECK_BUILD=$(abspath $(BUILD)) $(PYTHON) -m pytest -q -n auto --maxprocesses 4 --dist loadgroup

.PHONY: test test-programs sanitized-programs
test-programs: all $(BUILD)/unit-tests $(BUILD)/fault-layer.so

sanitized-programs: | libraries
	$(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)' all $(BUILD)/sanitize/unit-tests

test: test-programs sanitized-programs
	$(BUILD)/unit-tests
	$(BUILD)/sanitize/unit-tests
	$(PYTEST) $(PYTESTFLAGS)

$(BUILD)/unit-tests: $(UNIT_OBJECTS) $(WITHOUT_MAIN)
	$(LINK)

$(LAYER_OBJECTS): ALL_CFLAGS += -fPIC
$(BUILD)/fault-layer.so: $(LAYER_OBJECTS)
	$(call say,LD) $(CC) $(ALL_CFLAGS) $(LDFLAGS) -shared -o $@ $^ -lm

-include $(UNIT_OBJECTS:.o=.d) $(LAYER_OBJECTS:.o=.d)
