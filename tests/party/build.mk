EVENING_SOURCES := $(call sources_in,tests/party/evening) tests/network/pipe.c

$(BUILD)/tests/party/evening_test: $(call objects,sanitize,$(EVENING_SOURCES))

$(BUILD)/evenings: $(call objects,release,tests/party/evening/main.c $(EVENING_SOURCES)) \
		$(call library,release)
	$(call link,release)

.PHONY: party-check
party-check: $(BUILD)/evenings ## run 1,000 simulated parties with joins, drops, commands and crashes
	$<

$(BUILD)/crowd: $(call objects,release,$(wildcard tests/party/crowd/*.c) tests/bench/load/websocket.c) \
		$(call library,release)
	$(call link,release)

TEST_PROGRAMS += $(BUILD)/crowd

.PHONY: party-crowd
party-crowd: $(BUILD)/carom $(BUILD)/crowd ## time a party of 128 cheering guests and 5,000 spectators
	BUILD=$(BUILD) node tests/party/crowd/main.js
