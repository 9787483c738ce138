# Both take FILES="server/net common/world.c" to work on less than everything.

.PHONY: lint format
lint: tests/node_modules/.package-lock.json ## check formatting, types and layout, and run the linters
	LINT_FLAGS='$(HOSTED) $(EXACT) $(call package_flags,$(SDL_PACKAGES))' .ci/lint $(FILES)

format: tests/node_modules/.package-lock.json ## format the C, JavaScript and CSS
	.ci/lint --format $(FILES)
