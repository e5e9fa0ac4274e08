.PHONY: bench fault-score
PACKAGES_fault-score += pocl-opencl-icd python3-pyopencl

# Timings. With CTS_BUILD, the folder of a built KhronosGroup/OpenCL-CTS, they are side by side.
bench: all
	CLCHECK_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests $(PYTHON) tests/bench/compare.py \
	    $(if $(CTS_BUILD),--cts '$(CTS_BUILD)') $(BENCHFLAGS)

# How many of the planted faults the quick profile catches.
fault-score: test-programs
	CLCHECK_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests $(PYTHON) tests/bench/fault_score.py $(SCOREFLAGS)
