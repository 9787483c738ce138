# `make help` lists the targets. This file holds what every part shares; a part adds its own
# programs and checks in a *.mk file beside its source.

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
CLANG ?= clang
PKG_CONFIG ?= pkg-config

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifndef V
.SILENT:
endif

sources_in = $(sort $(shell find $(1) -name '*.c' ! -name main.c 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/$(1)/%.o,$(2))
package_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))
package_libs = $(shell $(PKG_CONFIG) --libs $(1))

# These build freestanding, for wasm too. proto/json and proto/url need libraries.
PURE_SOURCES := $(filter-out proto/json/% proto/url/%,$(call sources_in,common proto clients/core))
LIBRARY_SOURCES := $(PURE_SOURCES) $(call sources_in,proto/json proto/url server)
PACKAGES := libuv libwebsockets libcjson libcrypto libqrencode sqlite3 hiredis liburiparser \
	libutf8proc
PACKAGE_FLAGS := $(call package_flags,$(PACKAGES))
LIBS = -Wl,--as-needed $(call package_libs,$(PACKAGES)) -lm

ifneq ($(filter-out clean help format,$(or $(MAKECMDGOALS),all)),)
MISSING := $(shell $(PKG_CONFIG) --exists $(PACKAGES) || \
	for name in $(PACKAGES); do $(PKG_CONFIG) --exists $$name || echo $$name; done)
$(if $(MISSING),$(error pkg-config does not find $(MISSING). On Debian or Ubuntu, run \
	`.ci/install server`; docs/hosting.md lists what other systems need))
endif

# Fused multiply-adds would make compilers disagree about a state's last bits.
EXACT := -std=c11 -ffp-contract=off -fno-math-errno
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 \
	$(if $(WERROR),-Werror)
HOSTED = -I. -D_GNU_SOURCE $(PACKAGE_FLAGS) $(WARNINGS) $(CPPFLAGS)
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
	-fno-omit-frame-pointer

# A flavour is one way to compile: $(call objects,FLAVOUR,SOURCES) names its objects, and
# $(call library,FLAVOUR) an archive of everything but the main functions and the front ends.
COMPILE_release = $(CC) $(HOSTED) $(CFLAGS) $(EXACT)
COMPILE_sanitize = $(CC) $(HOSTED) -O1 -g $(SANITIZERS) $(EXACT)
COMPILE_fuzz = $(CLANG) $(HOSTED) -O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link $(EXACT)
COMPILE_wasm = $(CLANG) $(WASM_TARGET) -I. -idirafter $(JSMN_INCLUDE) $(WARNINGS) $(EXACT)
WASM_TARGET := --target=wasm32 -ffreestanding -nostdlib -mbulk-memory -Oz
JSMN_INCLUDE ?= /usr/include
library = $(BUILD)/obj/$(1)/libcarom.a

define flavour
$(BUILD)/obj/$(1)/%.o: %.c
	echo "  CC   $$< ($(1))"
	mkdir -p $$(@D)
	$$(COMPILE_$(1)) $$(EXTRA_FLAGS) -MMD -MP -c $$< -o $$@

$(call library,$(1)): $(call objects,$(1),$(LIBRARY_SOURCES))
	rm -f $$@
	$$(AR) qcs $$@ $$^
endef
$(foreach name,release sanitize fuzz wasm,$(eval $(call flavour,$(name))))

# The recipe for a program: $(call link,FLAVOUR,MORE_LIBS).
link = echo "  LINK $@" && mkdir -p $(@D) && \
	$(COMPILE_$(1)) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(2) $(LIBS) -o $@

include $(sort $(wildcard server/*.mk clients/*/*.mk docker/*.mk .ci/*.mk) \
	$(shell find tests -name node_modules -prune -o -name build.mk -print 2>/dev/null))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

.PHONY: all clean help
all: ## build the server, the bot and, where SDL2 is installed, the native client

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## list these targets
	sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' $(filter-out %.d,$(MAKEFILE_LIST)) | sort | \
		awk -F'|' '{ printf "  %-20s %s\n", $$1, $$2 }'
