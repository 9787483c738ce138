.PHONY: sdk-speed
sdk-speed: all sdk $(NODE_MODULES) ## time `sim --step`, and `make dev` from a save to the screen
	$(RUN_TESTS) --verbose tests/sdk/speed.check.js
