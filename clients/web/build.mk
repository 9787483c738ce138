# The page, as the server embeds it: everything in $(BUILD)/web. wasm-opt only makes its
# WebAssembly smaller: where it is missing, the page is built without it.

WEB_SCRIPTS := $(sort $(shell find clients/web -name '*.js'))
WEB_STYLES := $(sort $(shell find clients/web -name '*.css'))
WEB_MARKUP := $(patsubst clients/web/%,$(BUILD)/web/%,$(wildcard clients/web/*.html clients/web/*.svg))
WEB_FILES := $(WEB_MARKUP) $(addprefix $(BUILD)/web/,main.js style.css core.wasm overview.wasm \
	worlds.json worlds assets languages admin/admin.html)

WASM_OPT ?= $(shell command -v wasm-opt)
ESBUILD ?= esbuild
MINIFY := --minify --charset=utf8 --log-level=warning

# The script calls these as they are. Functions that take structs are wrapped in exports.c.
WEB_CLIENT_EXPORTS := opened closed poll take_seat act watch leave retry key release seek set_speed vote \
	ask_overview teach
PAGE_EXPORTS := $(WEB_CLIENT_EXPORTS:%=-Wl,--export=client_%)
WEB_OVERVIEW_SOURCES := $(call sources_in,clients/web/overview)
WEB_C_SOURCES := clients/web/exports.c
# The two programs hold no world. Each world is a module, which they load when it is used.
WORLD_SOURCES := $(call sources_in,common/worlds)
WORLD_LISTS := common/worlds.c common/scenes.c
PROGRAM_SOURCES := $(filter-out $(WORLD_SOURCES) $(WORLD_LISTS),$(PURE_SOURCES)) clients/web/worlds/slots.c
COMMON_SOURCES := $(filter common/%,$(PROGRAM_SOURCES))

WASM_FEATURES := -msign-ext -mnontrapping-fptoint -mmutable-globals
WASM_STRIP := -Wl,--no-entry,--strip-all,--compress-relocations
# With the stack first, running out of it traps instead of overwriting the data.
WASM_LINK := $(WASM_STRIP),--stack-first,-z,stack-size=524288
PROGRAM_LINK := $(WASM_LINK),--export-table,--growable-table,--export=__stack_pointer

# A module may lie anywhere in a program's memory. It has its own copy of what it uses of common/,
# so it imports no function from the program. clang 14 makes such code only for this target, which
# needs no Emscripten.
MODULE_TARGET := --target=wasm32-unknown-emscripten -fPIC -fvisibility=hidden
MODULE_LINK := $(WASM_STRIP),--experimental-pic,-pie,--import-memory,--export=SCENES

# Leaving all optimisation to the linker, which sees the whole program, gives the smallest file.
COMPILE_page = $(COMPILE_wasm) -flto -Xclang -disable-llvm-passes $(WASM_FEATURES)
COMPILE_module = $(COMPILE_page) $(MODULE_TARGET)
# What a game outside the checkout links with is finished code, which suits any version of clang.
COMPILE_sdk = $(COMPILE_wasm) $(WASM_FEATURES) $(MODULE_TARGET)
$(foreach name,page module sdk,$(eval $(call flavour,$(name))))
# For the programs that compare wasm's results with the server's. See `default_content` in world.h.
KEEP_CONTENT := -DCAROM_KEEP_CONTENT

WASM_OPT_FLAGS := --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int \
	--enable-mutable-globals --low-memory-unused --zero-filled-memory --flatten --rereloop -Oz -Oz \
	--reorder-locals
shrink_wasm = $(if $(WASM_OPT),$(WASM_OPT) $(WASM_OPT_FLAGS) $@ -o $@)

# There is no -O here, because with one clang would run wasm-opt by itself, without the features above.
link_wasm = echo "  LINK $@" && mkdir -p $(@D) && $(CLANG) --target=wasm32 -nostdlib $^ -o $@ $(1)

$(BUILD)/web/core.wasm: $(call objects,page,$(PROGRAM_SOURCES) $(WEB_C_SOURCES)) \
		$(call objects,wasm,clients/web/builtins.c)
	$(call link_wasm,$(PROGRAM_LINK) $(PAGE_EXPORTS))
	$(shrink_wasm)

# Only a big screen fetches this, so its own code is built for speed and not for size.
$(call objects,page,$(call sources_in,clients/core/overview)): EXTRA_FLAGS := -O2
$(BUILD)/web/overview.wasm: $(call objects,page,$(PROGRAM_SOURCES) $(WEB_OVERVIEW_SOURCES)) \
		$(call objects,wasm,clients/web/builtins.c)
	$(call link_wasm,$(PROGRAM_LINK))

# No server has this but one that `make dev` builds.
$(BUILD)/obj/desync.wasm: $(call objects,page,$(PROGRAM_SOURCES) $(call sources_in,clients/web/dev)) \
		$(call objects,wasm,clients/web/builtins.c)
	$(call link_wasm,$(PROGRAM_LINK))

# A module for each entry of SCENES, in their order: RING_SCENE is in worlds/ring.wasm.
MODULES := $(shell grep -oP '&\K\w+(?=_SCENE\b)' common/scenes.c | tr A-Z a-z)
MODULE_FOLDER := $(BUILD)/obj/module/worlds
MODULE_FILES := $(MODULES:%=$(MODULE_FOLDER)/%.wasm)

$(MODULE_FILES:.wasm=.o): $(MODULE_FOLDER)/%.o: clients/web/worlds/module.c
	mkdir -p $(@D)
	$(COMPILE_module) -DMODULE_SCENE=$$(echo $* | tr a-z A-Z)_SCENE -c $< -o $@

$(MODULE_FILES): %.wasm: %.o $(call objects,module,$(WORLD_SOURCES) $(COMMON_SOURCES)) \
		$(call objects,sdk,clients/web/builtins.c)
	$(call link_wasm,$(MODULE_LINK))
	$(shrink_wasm)

$(BUILD)/web/worlds: $(MODULE_FILES) common/scenes.c
	rm -rf $@
	install -D -m 644 -t $@ $(MODULE_FILES)

LIST_WORLDS_SOURCES := clients/web/worlds/main.c
$(BUILD)/obj/list-worlds: $(call objects,release,$(LIST_WORLDS_SOURCES) $(PURE_SOURCES))
	$(call link,release)

# The lobby shows still-MODULE.svg, where there is one, until that module is wanted.
STILLS := $(patsubst clients/web/still-%.svg,%,$(wildcard clients/web/still-*.svg))
$(BUILD)/obj/worlds.list: $(BUILD)/obj/list-worlds $(STILLS:%=clients/web/still-%.svg)
	$< $(MODULES) >$@
	sed -i -e '' $(foreach name,$(STILLS),-e 's/"module":"$(name)",/&"still":"still-$(name).svg",/') $@

$(BUILD)/web/worlds.json: $(BUILD)/obj/worlds.list
	mkdir -p $(@D)
	printf '[%s]' "$$(paste -sd, $<)" >$@

# What base/parts.js loads with import() becomes a file of its own, and the rest becomes chunk.js.
$(BUILD)/web/main.js: $(WEB_SCRIPTS) clients/web/build.mk
	echo "  PACK $@"
	rm -f $(@D)/*.js
	$(ESBUILD) clients/web/main.js --bundle --splitting --format=esm --target=es2022 $(MINIFY) \
		--chunk-names='[name]' --outdir=$(@D)
	$(ESBUILD) clients/web/check.js --target=es5 $(MINIFY) --outdir=$(@D)

$(BUILD)/web/style.css: $(WEB_STYLES)
	$(ESBUILD) $(patsubst %,clients/web/styles/%.css,style lobby party host replay big-screen picture dev) \
		--bundle $(MINIFY) --outdir=$(@D)

# The operator's page stands alone, and is served only with --admin-token.
$(BUILD)/web/admin/admin.html: clients/web/admin/admin.html $(WEB_SCRIPTS) $(WEB_STYLES)
	$(ESBUILD) clients/web/admin/admin.js clients/web/admin/admin.css --bundle --format=esm \
		--target=es2022 $(MINIFY) --outdir=$(@D)
	cp $< $@

$(WEB_MARKUP): $(BUILD)/web/%: clients/web/% $(BUILD)/web/languages
	mkdir -p $(@D)
	sed 's/^ *//; /^$$/d; s/@TITLE@/Carom/g; s/@LANGUAGES@/'"$$(cat $(BUILD)/languages)"'/' $< >$@

TRANSLATIONS := clients/web/languages/translations
CATALOGUES := $(wildcard clients/web/languages/*.po)
MESSAGE_SOURCES = $(shell find clients/web clients/core common proto server -name admin -prune -o \
	-name '*.[ch]' -print -o -name '*.js' -print -o -name '*.html' -print | LC_ALL=C sort)

$(BUILD)/web/languages: $(CATALOGUES) $(TRANSLATIONS) clients/web/languages
	rm -rf $@
	mkdir -p $@
	$(TRANSLATIONS) compile $@ $(CATALOGUES) >$(BUILD)/languages || { rm -r $@; exit 1; }

.PHONY: catalogues check-catalogues
catalogues: ## put the sources' messages in each catalogue, ready to be translated
	$(TRANSLATIONS) update clients/web/languages $(MESSAGE_SOURCES)

check-catalogues: ## list the messages that a catalogue lacks, or that no source has
	$(TRANSLATIONS) check clients/web/languages $(MESSAGE_SOURCES)

# The folders are prerequisites too, so that a file's removal is noticed. cp refuses two files of
# one name.
ASSET_FOLDERS := $(shell find common/worlds -type d -name assets)
ASSETS := $(wildcard $(foreach kind,png wav,$(ASSET_FOLDERS:%=%/*.$(kind))))
$(BUILD)/web/assets: $(ASSETS) $(ASSET_FOLDERS)
	rm -rf $@
	mkdir -p $@
	$(if $(ASSETS),cp $(ASSETS) $@ || { rm -r $@; exit 1; })

.PHONY: web
web: $(WEB_FILES) ## build only the page, and print its files' sizes in bytes
	find $(BUILD)/web -type f | sort | xargs wc -c
