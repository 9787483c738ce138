.PHONY: screenshots
screenshots: tests/node_modules/.package-lock.json $(BUILD)/carom ## retake the pictures in docs/images from a real game
	BUILD=$(BUILD) node tests/browser/screenshots.js docs/images
