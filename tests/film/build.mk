# The README's animation. It is drawn at twice its size, and shrunk, for smooth edges.

FILM := $(BUILD)/tests/film/film

$(BUILD)/obj/release/tests/film/%.o: EXTRA_FLAGS = $(SDL_FLAGS)
$(FILM): $(call objects,release,tests/film/main.c $(SDL_SOURCES)) $(call library,release)
	$(call link,release,$(SDL_LIBS))
