# Builds a game on an installed Carom. The game's Makefile sets NAME and TITLE, and includes this.
# The game is every C file in its folder, which between them define WORLDS and SCENES, and the PNG
# and WAV files of assets/. What lies in web/ replaces the page's file of that name. languages/ has
# its catalogues, and languages/carom/ any for Carom's own messages.

SHARED := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
SDK := $(abspath $(SHARED)/../..)
include $(SHARED)/settings.mk

$(if $(NAME),,$(error Set NAME before including carom.mk))
TITLE ?= $(NAME)
BUILD ?= build
# Its dot keeps it from being the name of a game.
WORK := $(BUILD)/.work
CFLAGS ?= -O2 -g
CLANG ?= clang
PKG_CONFIG ?= pkg-config
WASM_OPT ?= $(shell command -v wasm-opt)
SOURCES ?= $(patsubst ./%,%,$(sort $(shell find . -name '*.c' ! -path '*/.*' ! -path './build/*' \
	! -path './$(BUILD)/*' ! -path './tests/*')))
ASSETS ?= $(wildcard assets/*.png assets/*.wav)
CATALOGUES ?= $(wildcard languages/carom/*.po languages/*.po)
SCENARIOS ?= $(wildcard tests/*.json)

export TITLE
unexport CAROM_HOME
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifndef V
.SILENT:
endif

INCLUDES = -I. -I$(SDK)/include/carom $(CPPFLAGS)
COMPILE_release = $(CC) $(INCLUDES) $(WARNINGS) $(CFLAGS) $(EXACT)
COMPILE_sanitize = $(CC) $(INCLUDES) -O1 -g $(SANITIZERS) $(EXACT)
COMPILE_clang = $(CLANG) $(INCLUDES) -O2 $(EXACT)
COMPILE_wasm = $(CLANG) $(WASM_TARGET) $(WASM_FEATURES) $(MODULE_TARGET) $(INCLUDES) $(EXACT)
objects = $(SOURCES:%.c=$(WORK)/$(1)/%.o)

# From an archive a program takes only what it needs, so the server has no scene.
define flavour
$(WORK)/$(1)/%.o: %.c Makefile $(SHARED)/settings.mk
	echo "  CC   $$< ($(1))"
	mkdir -p $$(@D)
	$$(COMPILE_$(1)) -MMD -MP -c $$< -o $$@

$(WORK)/$(1)/game.a: $(call objects,$(1)) $(WORK)/files
	rm -f $$@
	$$(AR) qcs $$@ $$(filter %.o,$$^)
endef
$(foreach name,release sanitize clang wasm,$(eval $(call flavour,$(name))))
-include $(shell find $(WORK) -name '*.d' 2>/dev/null)

# It changes when a file is added or removed.
FILES = $(SOURCES) $(ASSETS) $(CATALOGUES) $(wildcard web/*)
ifneq ($(strip $(FILES)),$(file <$(WORK)/files))
.PHONY: $(WORK)/files
endif
$(WORK)/files:
	mkdir -p $(@D)
	echo '$(strip $(FILES))' >$@

# ---- The page

link_wasm = $(CLANG) --target=wasm32 -nostdlib $(filter %.o,$^) $(1) -o $@
WASM_OBJECTS := $(call objects,wasm) $(wildcard $(SDK)/lib/carom/common/*.o) $(WORK)/files

$(WORK)/game.wasm: $(WASM_OBJECTS)
	$(call link_wasm,$(MODULE_LINK))
	$(if $(WASM_OPT),$(WASM_OPT) $(WASM_OPT_FLAGS) $@ -o $@)

$(WORK)/assets: $(ASSETS) $(WORK)/files
	rm -rf $@
	mkdir -p $@
	$(if $(ASSETS),cp $(ASSETS) $@)

$(WORK)/worlds.list: $(WORK)/list-worlds $(WORK)/well-defined
	$< $(NAME) >$@

$(WORK)/page.c: $(WORK)/game.wasm $(WORK)/worlds.list $(WORK)/assets $(wildcard web/*) $(CATALOGUES) \
		Makefile
	echo "  PAGE"
	rm -rf $(WORK)/web
	install -D $< $(WORK)/web/worlds/$(NAME).wasm
	printf '[%s]' "$$(paste -sd, $(WORK)/worlds.list)" >$(WORK)/web/worlds.json
	cp -r $(WORK)/assets $(SHARED)/web/* $(WORK)/web
	$(if $(wildcard web/*),cp -r web/* $(WORK)/web)
	mkdir -p $(WORK)/web/languages
	$(SHARED)/translations compile $(WORK)/web/languages $(SHARED)/languages/*.po $(CATALOGUES) \
		>$(WORK)/languages
	perl -pi -e "s/\@LANGUAGES\@/$$(cat $(WORK)/languages)/" $(WORK)/web/index.html
	perl -pi -e 's/^ +//; s/\@TITLE\@/$$ENV{TITLE} =~ s{[&<>"]}{"&#" . ord($$&) . ";"}ger/ge' \
		$(WORK)/web/*.html
	$(SHARED)/embed $(WORK)/web >$@

$(WORK)/native.c: $(WORK)/page.c
	$(SHARED)/embed $(WORK)/web/assets clients/sdl/asset_files.h AssetFile ASSET_FILES >$@
	printf 'const char GAME_TITLE[] = "%s";\n' "$$(printenv TITLE | sed 's/["\\]/\\&/g')" >>$@

$(WORK)/page.o $(WORK)/native.o: %.o: %.c
	$(CC) $(INCLUDES) -c $< -o $@

# ---- The programs

libraries = $(SDK)/lib/libcarom-$(1).a $(SDK)/lib/libcarom.a
link = echo "  LINK $@" && $(COMPILE_$(1)) $(LDFLAGS) $(filter %.o,$^) \
	-Wl,--start-group $(filter %.a,$^) -Wl,--end-group,--as-needed \
	$(shell $(PKG_CONFIG) --libs $(PACKAGES) $(2)) -lm -o $@

$(WORK)/well-defined: $(WORK)/release/checks $(WORK)/assets
	$< --definitions $(WORK)/assets
	touch $@

$(BUILD)/$(NAME): $(WORK)/well-defined $(WORK)/page.o $(WORK)/release/game.a \
		$(call libraries,server)
	$(call link,release)

$(BUILD)/$(NAME)-sdl: $(WORK)/native.o $(WORK)/release/game.a $(call libraries,sdl)
	$(call link,release,$(SDL_PACKAGES))

$(BUILD)/$(NAME)-bot: $(WORK)/release/game.a $(call libraries,bot)
	$(call link,release)

$(WORK)/list-worlds: $(WORK)/release/game.a $(call libraries,list)
	$(call link,release)

$(WORK)/sanitize/checks $(WORK)/clang/checks $(WORK)/release/checks: \
		$(WORK)/%/checks: $(WORK)/%/game.a $(call libraries,checks)
	$(call link,$*)

$(WORK)/hash.wasm: $(WASM_OBJECTS) $(wildcard $(SDK)/lib/carom/hash/*.o)
	$(call link_wasm,$(WASM_LINK))

$(WORK)/release/hashes $(WORK)/clang/hashes: %/hashes: %/checks
	$< --hashes >$@

$(WORK)/wasm/hashes: $(WORK)/hash.wasm
	node $(SHARED)/wasm-report.mjs $< >$@

$(SDK)/lib/libcarom-sdl.a:
	echo "This Carom was installed without SDL. Install that, and then Carom again." >&2
	exit 1

.PHONY: all run dev test pin catalogues image-files clean help
all: $(BUILD)/$(NAME) $(BUILD)/$(NAME)-bot ## build the server, its load bot and the native client
all: $(if $(wildcard $(SDK)/lib/libcarom-sdl.a),$(BUILD)/$(NAME)-sdl)

run: $(BUILD)/$(NAME) ## serve, keeping data in .data; flags go in ARGS
	CAROM_DATA=$${CAROM_DATA:-.data} exec $< $(ARGS)

dev: ## serve, and rebuild at each save while open pages carry on; flags go in ARGS
	+exec $(SHARED)/dev $(BUILD)/.dev $(NAME) $(ARGS)

test: $(BUILD)/$(NAME) $(WORK)/sanitize/checks ## run Carom's checks, and tests/*.json
test: $(foreach name,release clang wasm,$(WORK)/$(name)/hashes)
	$(WORK)/sanitize/checks --play
	for other in clang wasm; do diff $(WORK)/release/hashes $(WORK)/$$other/hashes || \
		{ echo "not ok - $(CC) and $$other disagree, so prediction would fail"; exit 1; }; done
	echo "ok - $(CC), clang and wasm agree"
	$(if $(wildcard tests/hashes.txt),diff tests/hashes.txt $(WORK)/release/hashes || \
		{ echo "not ok - a step's result has changed: raise .rules and run \`make pin\`"; exit 1; })
	for file in $(SCENARIOS); do $(BUILD)/$(NAME) sim --check "$$file" || exit; done

pin: $(WORK)/release/hashes ## record how the game plays, so that `make test` notices a change
	install -D -m 644 $< tests/hashes.txt

catalogues: ## put the game's messages in each of languages/*.po, ready to be translated
	mkdir -p languages
	$(SHARED)/translations update languages $(SOURCES) $(wildcard *.h web/*.html web/*.js)

image-files: $(BUILD)/$(NAME)
	$(SHARED)/collect $< $(BUILD)/.image $(SHARED)/LICENSE

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## list these targets
	sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' $(SHARED)/carom.mk | \
		awk -F'|' '{ printf "  %-8s %s\n", $$1, $$2 }'
