# `make check` tests the devices. CHECKFLAGS holds patterns and options for `clcheck run`; ICD names one
# driver library to test alone.
.PHONY: check
check: all
	$(BUILD)/clcheck run --known-faults $(if $(ICD),--icd "$(ICD)") $(CHECKFLAGS)
