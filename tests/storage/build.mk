KILLS ?= 50

.PHONY: test-kills
test-kills: $(BUILD)/carom tests/node_modules/.package-lock.json ## kill -9 a server in play KILLS (50) times
	KILLS=$(KILLS) BUILD=$(BUILD) node --test-reporter=spec tests/storage/kills.test.js
