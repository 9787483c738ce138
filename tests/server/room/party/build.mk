$(BUILD)/crowd: $(call objects,release,$(wildcard tests/server/room/party/crowd/*.c) tests/bench/load/websocket.c) \
		$(call library,release)
	$(call link,release)

TEST_PROGRAMS += $(BUILD)/crowd

.PHONY: party-crowd party-life party-kills
party-crowd: $(BUILD)/carom $(BUILD)/crowd ## time a party of 128 cheering guests and 5,000 spectators
	BUILD=$(BUILD) node tests/server/room/party/crowd/cheering.js

party-life: $(BUILD)/carom $(BUILD)/crowd ## time the whole life of a party of 1,024, and a bystander's gaps
	BUILD=$(BUILD) node tests/server/room/party/crowd/life.js

party-kills: $(BUILD)/carom $(NODE_MODULES) ## kill -9 a party of 1,024 in mid-round, and one of 256 in a cluster
	BUILD=$(BUILD) GUESTS=1024 node tests/server/room/party/kills.test.js
