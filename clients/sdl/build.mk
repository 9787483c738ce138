# SDL_RenderGeometry came with SDL 2.0.18, and TTF_SetFontSize with SDL2_ttf 2.0.18.
SDL_PACKAGES := sdl2 SDL2_ttf fontconfig libpng
HAS_SDL := $(shell $(PKG_CONFIG) --exists 'sdl2 >= 2.0.18' 'SDL2_ttf >= 2.0.18' fontconfig libpng \
	&& echo yes)
SDL_FLAGS := $(call package_flags,$(SDL_PACKAGES))
SDL_LIBS = $(call package_libs,$(SDL_PACKAGES))
SDL_SOURCES := $(call sources_in,clients/sdl clients/native)

$(BUILD)/obj/release/clients/sdl/%.o $(BUILD)/obj/sanitize/clients/sdl/%.o: EXTRA_FLAGS = $(SDL_FLAGS)

# A source like any other, so that whatever links SDL_SOURCES has the assets.
SDL_SOURCES += $(BUILD)/asset_files.c
$(BUILD)/asset_files.c: server/site/embed $(BUILD)/web/assets
	$^ clients/sdl/asset_files.h AssetFile ASSET_FILES >$@

ifdef HAS_SDL
all: $(BUILD)/carom-sdl
TEST_PROGRAMS += $(BUILD)/carom-sdl-sanitize

$(BUILD)/carom-sdl: $(call objects,release,clients/sdl/main.c $(SDL_SOURCES)) $(call library,release)
	$(call link,release,$(SDL_LIBS))

$(BUILD)/carom-sdl-sanitize: $(call objects,sanitize,clients/sdl/main.c $(SDL_SOURCES)) \
		$(call library,sanitize)
	$(call link,sanitize,$(SDL_LIBS))
else
$(BUILD)/carom-sdl:
	echo "carom-sdl needs SDL2, SDL2_ttf, fontconfig and libpng. On Debian: .ci/install native" >&2
	exit 1
endif
