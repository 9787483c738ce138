# Checks on other engines, libraries, compilers and processors. None runs in CI.

.PHONY: test-compose test-deb test-libwebsockets test-clang test-arm64
test-compose: $(BUILD)/carom $(NODE_MODULES) ## run the Compose files on a Docker engine of their own, as root
	PATH=$$PATH:/usr/sbin:/sbin $(RUN_TESTS) --verbose tests/packaging/compose.check.js

test-deb: deb $(NODE_MODULES) ## install the package in a bare Debian 12 and play on it, as root
	$(RUN_TESTS) --verbose tests/packaging/deb.check.js

SOCKET_TESTS := $(foreach folder,proto server server/net server/site,tests/$(folder)/*.test.js)

# Builds the server in a folder of its own with other settings, and runs its tests there.
test_port = $(2) $(MAKE) BUILD=$(BUILD)/.$(1) WERROR=1 $(3) $(BUILD)/.$(1)/carom \
		$(BUILD)/.$(1)/carom-sanitize && \
	BUILD=$(BUILD)/.$(1) node tests/runner/main.js $(or $(TESTS),$(SOCKET_TESTS))

test-libwebsockets: $(NODE_MODULES) ## run the server's tests on the libwebsockets under the prefix LWS
	$(if $(LWS),,$(error Name the prefix of another libwebsockets: make $@ LWS=DIR))
	+$(call test_port,lws,PKG_CONFIG_PATH=$(LWS)/lib/pkgconfig,LDFLAGS='-Xlinker -rpath=$(LWS)/lib')

NEW_CLANG ?= clang-19
test-clang: $(NODE_MODULES) ## build with NEW_CLANG (clang-19), and run the server's tests and the hashes
	+$(call test_port,clang,,CC=$(NEW_CLANG) CLANG=$(NEW_CLANG) all determinism)

COMPILE_arm64 = $(CLANG) --target=aarch64-linux-gnu -I. $(WARNINGS) -O2 $(EXACT)
$(eval $(call flavour,arm64))

$(BUILD)/hash-arm64: $(call objects,arm64,$(call sources_in,common) tests/support/crowd.c \
		tests/common/worlds/checks/hash_report.c tests/common/worlds/hashes.c)
	$(COMPILE_arm64) -fuse-ld=lld -static $^ -lm -o $@

test-arm64: $(BUILD)/hash-arm64 $(BUILD)/tests/common/worlds/hash-gcc ## compare the worlds' hashes with arm64's, under qemu
	qemu-aarch64 $< >$<.txt
	$(lastword $^) | diff - $<.txt
	cat $<.txt

.PHONY: test-sdk-image
test-sdk-image: $(BUILD)/carom $(NODE_MODULES) ## build a new game's image with buildah, and play on it, as root
	$(RUN_TESTS) --verbose tests/packaging/sdk-image.check.js
