# The manual's animation of Ring. It is drawn at twice its size, and shrunk, for smooth edges.

FILM := $(BUILD)/tests/docs/animation/film

$(BUILD)/obj/release/tests/docs/animation/%.o: EXTRA_FLAGS = $(SDL_FLAGS)
$(FILM): $(call objects,release,tests/docs/animation/main.c $(SDL_SOURCES)) $(call library,release)
	$(call link,release,$(SDL_LIBS))

.PHONY: ring-animation
ring-animation: $(FILM) ## film four seconds of a full Ring, for the manual
	$< ring 32 0 -1 1240 1120 860 80 3 | \
		convert -delay 5 - -scale 50% $<.miff
	convert '$<.miff[0,20,40,60,79]' -append +dither -colors 127 -unique-colors $<.png
	convert $<.miff +dither -remap $<.png -layers optimize docs/images/ring.gif
	rm $<.miff $<.png
