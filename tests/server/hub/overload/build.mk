.PHONY: overload
overload: $(BUILD)/carom tests/node_modules/.package-lock.json ## offer more than a core can carry; OVERLOAD="KIND SECONDS" (rooms, bots, spectators or mix)
	BUILD=$(BUILD) node tests/server/hub/overload/main.js $(OVERLOAD)
