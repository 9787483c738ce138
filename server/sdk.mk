# What a game is built with outside the checkout. $(SDK) is laid out as `make install` copies it.

SDK := $(BUILD)/sdk
SDK_OBJECTS := $(BUILD)/obj/sdk
VERSION := $(shell sed -n 's/.*CAROM_VERSION "\(.*\)"/\1/p' common/version.h)
OBJCOPY ?= objcopy

# These, and all that they include, are public. The last two declare what a game's build generates.
PUBLIC_HEADERS := $(wildcard common/*.h common/draw/*.h) clients/core/client.h \
	server/site/page_files.h clients/sdl/asset_files.h

# A game's build joins its two lists with those of the other games, and with Carom's own.
ENGINE_SOURCES := $(filter-out $(WORLD_LISTS),$(LIBRARY_SOURCES))
CHECK_SOURCES := tests/support/crowd.c $(wildcard tests/common/worlds/checks/*.c)

SDK_SOURCES_carom := $(ENGINE_SOURCES)
SDK_SOURCES_carom-server := $(SERVER_SOURCES)
SDK_SOURCES_carom-bot := $(BOT_SOURCES)
SDK_SOURCES_carom-sdl := clients/sdl/main.c $(call sources_in,clients/sdl clients/native)
SDK_SOURCES_carom-checks := $(CHECK_SOURCES)
SDK_SOURCES_carom-list := $(LIST_WORLDS_SOURCES)
SDK_LIBRARIES := carom carom-server carom-bot carom-checks carom-list $(if $(HAS_SDL),carom-sdl)
SDK_NATIVE := $(call objects,release,$(foreach name,$(SDK_LIBRARIES),$(SDK_SOURCES_$(name))))

$(SDK_OBJECTS)/headers: $(PUBLIC_HEADERS) $(SDK_NATIVE)
	mkdir -p $(@D) $(SDK)/include/carom
	$(CC) -MM -I. $(PUBLIC_HEADERS) | grep -oE '[^ ]+\.h\b' | sort -u >$@
	xargs cp -u --parents -t $(SDK)/include/carom <$@

# The names change far less often than the objects, and everything below hangs on them.
$(SDK_OBJECTS)/private_names.h: $(SDK_OBJECTS)/headers server/sdk/private-names
	server/sdk/private-names $< $(SDK_NATIVE) >$@.new
	cmp -s $@.new $@ || cp $@.new $@

define sdk_archive
$(1): $(call objects,release,$(2)) $(SDK_OBJECTS)/private_names.h server/sdk.mk
	mkdir -p $$(@D)
	rm -f $$@
	$$(AR) qcs $$@ $$(filter %.o,$$^)
	cut -d' ' -f3- $$(filter %.h,$$^) | $$(OBJCOPY) --strip-debug --redefine-syms=/dev/stdin $$@
endef
$(foreach name,$(SDK_LIBRARIES),$(eval $(call sdk_archive,$(SDK)/lib/lib$(name).a,$(SDK_SOURCES_$(name)))))

# Carom's own games, in the form that server/sdk/combine takes. Their rules are in libcarom.a.
BUILT_IN_PART := $(SDK)/lib/carom/built-in
$(eval $(call sdk_archive,$(BUILT_IN_PART)/game.a,$(WORLD_LISTS)))

$(BUILT_IN_PART)/worlds.list: $(BUILD)/obj/worlds.list $(BUILD)/web/worlds $(BUILD)/web/assets \
		$(BUILT_IN_PART)/game.a
	rm -rf $(@D)/worlds $(@D)/assets
	cp -r $(BUILD)/web/worlds $(BUILD)/web/assets $< $(@D)

SDK_COMMON := $(call objects,sdk,$(COMMON_SOURCES) clients/web/builtins.c)
COMPILE_sdk_hash = $(COMPILE_sdk) $(KEEP_CONTENT) -include $(SDK_OBJECTS)/private_names.h
$(eval $(call flavour,sdk_hash))
SDK_HASH := $(call objects,sdk_hash,$(COMMON_SOURCES) clients/web/builtins.c tests/support/crowd.c \
	tests/common/worlds/checks/hash_report.c)

# objcopy cannot rename in WebAssembly, so the compiler does. All the names in common/ are public.
$(SDK_HASH): $(SDK_OBJECTS)/private_names.h

$(SDK)/lib/carom/common: $(SDK_COMMON)
$(SDK)/lib/carom/hash: $(SDK_HASH)
$(SDK)/lib/carom/common $(SDK)/lib/carom/hash:
	rm -rf $@
	install -D -m 644 -t $@ $^

SDK_SHARED := $(addprefix server/sdk/,carom.mk combine dev) server/site/embed docker/collect $(TRANSLATIONS) \
	tests/common/worlds/checks/wasm-report.mjs LICENSE $(BUILD)/obj/desync.wasm
SDK_SETTINGS := EXACT WARNINGS SANITIZERS WASM_TARGET WASM_FEATURES WASM_LINK WASM_OPT_FLAGS \
	MODULE_TARGET MODULE_LINK KEEP_CONTENT PACKAGES SDL_PACKAGES

$(SDK)/share/carom/settings.mk: $(SDK_SHARED) $(WEB_FILES) Makefile clients/web/build.mk server/sdk.mk
	rm -rf $(@D)
	mkdir -p $(@D)/web
	cp $(SDK_SHARED) $(@D)
	cp -r $(BUILD)/web/admin $(BUILD)/web/*.js $(BUILD)/web/*.css $(BUILD)/web/*.wasm \
		$(WEB_MARKUP:$(BUILD)/%=clients/%) $(@D)/web
	install -D -m 644 -t $(@D)/languages $(CATALOGUES)
	$(TRANSLATIONS) template $(MESSAGE_SOURCES) >$(@D)/languages/carom.pot
	printf '%s\n' $(foreach name,$(SDK_SETTINGS),'$(name) := $(filter-out -Werror,$($(name)))') >$@

$(SDK)/lib/pkgconfig/carom.pc: server/sdk/carom.pc.in common/version.h Makefile
	mkdir -p $(@D)
	sed 's/@VERSION@/$(VERSION)/; s/@PACKAGES@/$(PACKAGES)/; s/@EXACT@/$(EXACT)/' $< >$@

.PHONY: sdk
sdk: $(SDK_LIBRARIES:%=$(SDK)/lib/lib%.a) $(SDK)/lib/carom/common $(SDK)/lib/carom/hash \
	$(BUILT_IN_PART)/worlds.list \
	$(SDK)/share/carom/settings.mk $(SDK)/lib/pkgconfig/carom.pc
sdk: ## build the headers and libraries that a game outside the checkout needs

TEST_PROGRAMS += sdk
