KILLS ?= 50

.PHONY: test-kills
test-kills: $(BUILD)/carom tests/node_modules/.package-lock.json ## kill -9 a server in play KILLS (50) times
	KILLS=$(KILLS) BUILD=$(BUILD) node --test-reporter=spec tests/server/storage/kills.test.js

.PHONY: lobby-bench
lobby-bench: $(BUILD)/carom tests/node_modules/.package-lock.json ## measure players' gaps under 100 lobbies and RESULTS (1,000,000) stored results
	BUILD=$(BUILD) node tests/server/storage/lobby-bench.js
