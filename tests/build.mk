NODE_MODULES := tests/node_modules/.package-lock.json

%/node_modules/.package-lock.json: %/package-lock.json
	echo "  NPM  $*"
	cd $* && npm ci --no-audit --no-fund --loglevel=error
	touch $@

# What the Node tests run. A part adds to this list what its own tests need.
TEST_PROGRAMS += all $(BUILD)/carom-sanitize

TEST_FILES = $(sort $(shell find $(or $(TESTS),tests) -name node_modules -prune -o \
	\( -name '*_test.c' -o -name '*_fuzz.c' -o -name '*.test.js' \) -print))
TEST_NEEDS = $(patsubst %.c,$(BUILD)/%,$(filter %.c,$(TEST_FILES))) \
	$(if $(filter %.js,$(TEST_FILES)),$(TEST_PROGRAMS))
RUN_TESTS = BUILD=$(BUILD) node tests/runner/main.js

# One file that does not compile must not hide the results of all the others, so the build goes
# on, and the runner counts what is missing as failed.
.PHONY: test test-image test-bare soak
test: $(NODE_MODULES) ## run all tests, or those in TESTS="tests/server tests/proto/codec_test.c"
	$(MAKE) --keep-going $(TEST_NEEDS) || failed=--build-failed; \
		MAKEFLAGS= $(RUN_TESTS) $$failed $(TEST_FILES)

test-image: $(NODE_MODULES) ## build the Docker image and play on it
	$(RUN_TESTS) --verbose tests/packaging/image.check.js

test-bare: $(NODE_MODULES) ## run the README's two commands in a bare Debian 12, as root
	$(RUN_TESTS) --verbose tests/packaging/bare.check.js

soak: $(NODE_MODULES) $(BUILD)/carom $(BUILD)/carom-sanitize ## ten minutes of 500 clients joining, stalling and dropping
	$(RUN_TESTS) --verbose tests/server/soak/soak.check.js
