# `make balance RUN=DIR` simulates 10, 100 and 1000 shards from the times in a run's journal.
RUN ?= results/latest

.PHONY: balance
balance: $(BUILD)/balance
	@$(BUILD)/balance "$(RUN)"

$(BUILD)/balance: $(BUILD)/tests/balance/balance.o $(WITHOUT_MAIN)
	$(LINK)

-include $(BUILD)/tests/balance/balance.d
