.PHONY: screenshots
screenshots: tests/node_modules/.package-lock.json $(BUILD)/carom ## retake the pictures in docs/images from a real game
	BUILD=$(BUILD) node tests/browser/screenshots.js docs/images

.PHONY: party-gallery
party-gallery: tests/node_modules/.package-lock.json $(BUILD)/carom ## check and photograph every phase of a party, into build/gallery
	BUILD=$(BUILD) SCREENSHOTS=$(BUILD)/gallery node tests/browser/gallery.js $(GUESTS)
