# The program that lets the host's C compiler and Oclgrind check the oracle of the `compiler` family.
PACKAGES_test += oclgrind

test-programs: $(BUILD)/oracle

$(BUILD)/oracle: $(BUILD)/tests/oracle/oracle.o $(WITHOUT_MAIN)
	$(LINK)

-include $(BUILD)/tests/oracle/oracle.d
