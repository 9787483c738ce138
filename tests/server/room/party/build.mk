$(BUILD)/crowd: $(call objects,release,$(wildcard tests/server/room/party/crowd/*.c) tests/bench/load/websocket.c) \
		$(call library,release)
	$(call link,release)

TEST_PROGRAMS += $(BUILD)/crowd

.PHONY: party-crowd
party-crowd: $(BUILD)/carom $(BUILD)/crowd ## time a party of 128 cheering guests and 5,000 spectators
	BUILD=$(BUILD) node tests/server/room/party/crowd/main.js
