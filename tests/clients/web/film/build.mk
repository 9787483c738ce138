FILM_RECORDER := $(BUILD)/tests/clients/web/film/recorder
TEST_PROGRAMS += $(FILM_RECORDER)

$(FILM_RECORDER): $(call objects,release,tests/clients/web/film/recorder.c) $(call library,release)
	$(call link,release)

.PHONY: animation
animation: tests/node_modules/.package-lock.json $(BUILD)/carom $(FILM_RECORDER) ## film a Mural of 1,024 for the README
	BUILD=$(BUILD) node tests/clients/web/film/animation.js docs/images/mural.webp
