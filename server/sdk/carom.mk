# Builds a game on an installed Carom. The game's Makefile sets NAME and TITLE, and includes this.
# The game is every C file in its folder, which between them define WORLDS and SCENES, and the PNG
# and WAV files of assets/. What lies in web/ replaces the page's file of that name. languages/ has
# its catalogues, and languages/carom/ any for Carom's own messages.
# Its server also has the games in the folders OTHER_GAMES, and then Carom's own.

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
OTHER_FOLDERS := $(if $(strip $(OTHER_GAMES)),$(shell realpath -ms --relative-to=. $(OTHER_GAMES)))
BUILT_IN_GAMES ?= yes
$(if $(filter yes no,$(BUILT_IN_GAMES)),,$(error BUILT_IN_GAMES must be yes or no))
SOURCES ?= $(patsubst ./%,%,$(sort $(shell find . -name '*.c' ! -path '*/.*' ! -path './build/*' \
	! -path './$(BUILD)/*' ! -path './tests/*' $(OTHER_FOLDERS:%=! -path './%/*'))))
ASSETS ?= $(wildcard assets/*.png assets/*.wav)
CATALOGUES ?= $(wildcard languages/carom/*.po languages/*.po)
SCENARIOS ?= $(wildcard tests/*.json)

export TITLE
export UBSAN_OPTIONS ?= print_stacktrace=1
unexport CAROM_HOME
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifndef V
.SILENT:
endif

INCLUDES = -I. -I$(SDK)/include/carom $(CPPFLAGS)
# `combine` renames a game's symbols, which needs finished code.
COMPILE_release = $(CC) $(INCLUDES) $(WARNINGS) $(CFLAGS) -fno-lto $(EXACT)
COMPILE_sanitize = $(CC) $(INCLUDES) -O1 -g $(SANITIZERS) $(EXACT)
COMPILE_clang = $(CLANG) $(INCLUDES) -O2 $(EXACT)
COMPILE_wasm = $(CLANG) $(WASM_TARGET) $(WASM_FEATURES) $(MODULE_TARGET) $(INCLUDES) $(EXACT)
COMPILE_hash = $(COMPILE_wasm) $(KEEP_CONTENT)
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
$(foreach name,release sanitize clang wasm hash,$(eval $(call flavour,$(name))))
-include $(shell find $(WORK) -name '*.d' 2>/dev/null)

# It changes when a file is added or removed.
FILES = $(SOURCES) $(ASSETS) $(CATALOGUES) $(wildcard web/*) $(OTHER_FOLDERS) $(BUILT_IN_GAMES)
ifneq ($(strip $(FILES)),$(file <$(WORK)/files))
.PHONY: $(WORK)/files
endif
$(WORK)/files:
	mkdir -p $(@D)
	echo '$(strip $(FILES))' >$@

link_wasm = $(CLANG) --target=wasm32 -nostdlib $(filter %.o,$^) $(1) -o $@
libraries = $(SDK)/lib/libcarom-$(1).a $(SDK)/lib/libcarom.a
link = echo "  LINK $@" && $(COMPILE_$(1)) $(LDFLAGS) $(filter %.o,$^) \
	-Wl,--start-group $(filter %.a,$^) -Wl,--end-group,--as-needed \
	$(shell $(PKG_CONFIG) --libs $(PACKAGES) $(2)) -lm -o $@

# $(call run_or_explain,PROGRAM,ARGUMENTS,LIBRARIES) runs the program. If that crashes, a sanitized
# build says in which line. It is made in one command, since another job may be making its objects.
run_or_explain = $(1) $(2) || { [ $$? -lt 128 ] || { \
	echo "The game crashed. Running the same check with sanitizers, to find the line:" >&2; \
	sanitized=$(WORK)/$(subst /,_,$(1))-sanitized; \
	$(COMPILE_sanitize) $(LDFLAGS) $(SOURCES) -Wl,--start-group $(3) -Wl,--end-group \
		$(shell $(PKG_CONFIG) --libs $(PACKAGES)) -lm -o $$sanitized && \
	$$sanitized $(2) >/dev/null; }; exit 1; }
run_checks = $(call run_or_explain,$<,$(1),$(call libraries,checks))

# ---- This game's part of a server, as `combine` takes it

$(WORK)/game.wasm: $(call objects,wasm) $(wildcard $(SDK)/lib/carom/common/*.o) $(WORK)/files
	$(call link_wasm,$(MODULE_LINK))
	$(if $(WASM_OPT),$(WASM_OPT) $(WASM_OPT_FLAGS) $@ -o $@)

$(WORK)/list-worlds: $(WORK)/release/game.a $(call libraries,list)
	$(call link,release)

$(WORK)/part/worlds.list: $(WORK)/release/checks $(WORK)/list-worlds $(WORK)/game.wasm $(ASSETS) \
		$(CATALOGUES)
	rm -rf $(@D)
	mkdir -p $(@D)/assets $(@D)/worlds $(@D)/languages
	$(if $(ASSETS),cp $(ASSETS) $(@D)/assets)
	$(if $(wildcard languages/*.po),cp languages/*.po $(@D)/languages)
	$(call run_checks,--definitions $(@D)/assets)
	cp $(WORK)/release/game.a $(@D)
	cp $(WORK)/game.wasm $(@D)/worlds
	$(WORK)/list-worlds game >$@

# ---- All the games together

other_build = $(WORK)/games/$(subst /,_,$(1))
other_part = $(call other_build,$(1))/.work/part
OTHER_PARTS := $(foreach folder,$(OTHER_FOLDERS),$(call other_part,$(folder)))
BUILT_IN_PART := $(if $(filter yes,$(BUILT_IN_GAMES)),$(SDK)/lib/carom/built-in)
PARTS := $(WORK)/part $(OTHER_PARTS) $(BUILT_IN_PART)

# Another game is built by its own Makefile, with this Carom, and into this game's build folder.
define other_game
$(call other_part,$(1))/worlds.list: always
	[ -f $(1)/Makefile ] || { echo "error: OTHER_GAMES lists $(1), which has no Makefile." \
		"If it is a git submodule, run: git submodule update --init" >&2; exit 1; }
	+build=$$$$(realpath -m --relative-to=$(1) $(call other_build,$(1))) && \
		$$(MAKE) -C $(1) CAROM_HOME=$(SDK) BUILD="$$$$build" part
endef
$(foreach folder,$(OTHER_FOLDERS),$(eval $(call other_game,$(folder))))

.PHONY: always part
part: $(WORK)/part/worlds.list
	:

JOINED := $(WORK)/joined
GAME_ARCHIVES := $(JOINED)/lists.a $(foreach number,$(shell seq $(words $(PARTS))),$(JOINED)/game$(number).a)

$(GAME_ARCHIVES) &: $(PARTS:%=%/worlds.list) $(WORK)/files
	$(SHARED)/combine $(JOINED) 'this game=$(WORK)/part' \
		$(foreach folder,$(OTHER_FOLDERS),$(folder)=$(call other_part,$(folder))) \
		$(BUILT_IN_PART:%="the built-in games=%")
	for list in worlds scenes; do $(CC) -c $(JOINED)/lists/$$list.c -o $(JOINED)/lists/$$list.o || exit; done
	$(AR) qcs $(JOINED)/lists.a $(JOINED)/lists/*.o

$(WORK)/joined-checks: $(GAME_ARCHIVES) $(call libraries,checks)
	$(call link,release)
	$@ --definitions $(JOINED)/web/assets

# ---- The page

$(WORK)/page.c: $(WORK)/joined-checks $(wildcard web/*) $(CATALOGUES) Makefile
	echo "  PAGE"
	rm -rf $(WORK)/web
	cp -r $(JOINED)/web $(WORK)
	cp -r $(SHARED)/web/* $(WORK)/web
	$(if $(wildcard web/*),cp -r web/* $(WORK)/web)
	mkdir -p $(WORK)/web/languages
	$(SHARED)/translations compile $(WORK)/web/languages $(SHARED)/languages/*.po \
		$(if $(OTHER_PARTS),$$(find $(OTHER_PARTS) -name '*.po')) $(CATALOGUES) >$(WORK)/languages
	perl -pi -e "s/\@LANGUAGES\@/$$(cat $(WORK)/languages)/" $(WORK)/web/index.html
	$(if $(DEV_PANEL),cp $(SHARED)/desync.wasm $(WORK)/web)
	$(if $(DEV_PANEL),echo '<div id="dev"></div>' >>$(WORK)/web/index.html)
	perl -pi -e 's/^ +//; s/\@TITLE\@/$$ENV{TITLE} =~ s{[&<>"]}{"&#" . ord($$&) . ";"}ger/ge' \
		$(WORK)/web/*.html
	$(SHARED)/embed $(WORK)/web >$@

$(WORK)/native.c: $(WORK)/page.c
	$(SHARED)/embed $(WORK)/web/assets clients/sdl/asset_files.h AssetFile ASSET_FILES >$@
	printf 'const char GAME_TITLE[] = "%s";\n' "$$(printenv TITLE | sed 's/["\\]/\\&/g')" >>$@

$(WORK)/page.o $(WORK)/native.o: %.o: %.c
	$(CC) $(INCLUDES) -c $< -o $@

# ---- The programs

$(BUILD)/$(NAME): $(WORK)/page.o $(GAME_ARCHIVES) $(call libraries,server)
	$(call link,release)

$(BUILD)/$(NAME)-sdl: $(WORK)/native.o $(GAME_ARCHIVES) $(call libraries,sdl)
	$(call link,release,$(SDL_PACKAGES))

$(BUILD)/$(NAME)-bot: $(GAME_ARCHIVES) $(call libraries,bot)
	$(call link,release)

# The checks are of this game alone.
$(WORK)/sanitize/checks $(WORK)/clang/checks $(WORK)/release/checks: \
		$(WORK)/%/checks: $(WORK)/%/game.a $(call libraries,checks)
	$(call link,$*)

$(WORK)/hash.wasm: $(call objects,hash) $(wildcard $(SDK)/lib/carom/hash/*.o) $(WORK)/files
	$(call link_wasm,$(WASM_LINK))

$(WORK)/release/hashes $(WORK)/clang/hashes: %/hashes: %/checks
	{ $(call run_checks,--hashes); } >$@

$(WORK)/wasm/hashes: $(WORK)/hash.wasm
	mkdir -p $(@D)
	node $(SHARED)/wasm-report.mjs $< >$@

$(SDK)/lib/libcarom-sdl.a:
	echo "This Carom was installed without SDL. Install that, and then Carom again." >&2
	exit 1

.PHONY: all run dev test pin catalogues image-files clean help
all: $(BUILD)/$(NAME) $(BUILD)/$(NAME)-bot ## build the server, its load bot and the native client
all: $(if $(wildcard $(SDK)/lib/libcarom-sdl.a),$(BUILD)/$(NAME)-sdl)

run: $(BUILD)/$(NAME) ## serve, keeping data in .data; flags go in ARGS
	CAROM_DATA=$${CAROM_DATA:-.data} exec $< $(ARGS)

dev: ## serve, and rebuild at each save while open pages carry on; their Dev panel adds delay and loss; flags go in ARGS
	+ALSO_WATCH='$(filter ../%,$(OTHER_FOLDERS))' exec $(SHARED)/dev $(BUILD)/.dev $(NAME) $(ARGS)

# The sanitized checks play first, since they can say where a fault is.
test: $(BUILD)/$(NAME) $(WORK)/sanitize/checks ## run Carom's checks, and tests/*.json
test: $(WORK)/clang/checks $(WORK)/hash.wasm
	$(WORK)/sanitize/checks --play
	+$(MAKE) $(foreach name,release clang wasm,$(WORK)/$(name)/hashes)
	for other in clang wasm; do diff $(WORK)/release/hashes $(WORK)/$$other/hashes || \
		{ echo "not ok - $(CC) and $$other disagree, so prediction would fail"; exit 1; }; done
	echo "ok - $(CC), clang and wasm agree"
	$(if $(wildcard tests/hashes.txt),diff tests/hashes.txt $(WORK)/release/hashes || \
		{ echo "not ok - a step's result has changed: raise .rules and run \`make pin\`"; exit 1; })
	for file in $(SCENARIOS); do $(call run_or_explain,$(BUILD)/$(NAME),sim --check "$$file", \
		$(WORK)/page.o $(call libraries,server)); done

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
