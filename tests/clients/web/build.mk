.PHONY: screenshots
screenshots: tests/node_modules/.package-lock.json $(BUILD)/carom ## retake the pictures in docs/images from a real game
	BUILD=$(BUILD) node tests/clients/web/screenshots.js docs/images

.PHONY: party-gallery
party-gallery: tests/node_modules/.package-lock.json $(BUILD)/carom ## check and photograph every phase of a party, into build/gallery
	BUILD=$(BUILD) SCREENSHOTS=$(BUILD)/gallery node tests/clients/web/gallery.js $(GUESTS)

.PHONY: frame-time
frame-time: tests/node_modules/.package-lock.json $(BUILD)/carom ## measure a big screen's frames in a party of GUESTS=1000
	BUILD=$(BUILD) node tests/clients/web/frame-time.js $(GUESTS)

.PHONY: test-browsers walk
test-browsers: tests/node_modules/.package-lock.json $(BUILD)/carom ## whole parties through a crash, in Chromium, Firefox and WebKit
	$(RUN_TESTS) --verbose $(wildcard tests/clients/web/*.check.js)

walk: tests/node_modules/.package-lock.json $(BUILD)/carom ## two pages take STEPS=2000 random steps from SEED=1
	BUILD=$(BUILD) STEPS=$(or $(STEPS),2000) SEED=$(SEED) node --test tests/clients/web/walk.test.js
