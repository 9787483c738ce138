.PHONY: screenshots bench-page
screenshots: tests/node_modules/.package-lock.json $(BUILD)/carom ## retake the pictures in docs/images from a real game
	BUILD=$(BUILD) node tests/browser/screenshots.js docs/images

bench-page: tests/node_modules/.package-lock.json $(BUILD)/carom ## time the core in Chromium, with 16 players at 150 ms
	BUILD=$(BUILD) node tests/browser/frame-time.js
