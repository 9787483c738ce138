# The page, as the server embeds it: everything in $(BUILD)/web. wasm-opt only makes the core
# smaller: where it is missing, the page is built without it.

WEB_SCRIPTS := $(sort $(shell find clients/web -name '*.js'))
WEB_STYLES := $(sort $(shell find clients/web -name '*.css'))
WEB_MARKUP := $(patsubst clients/web/%,$(BUILD)/web/%,$(wildcard clients/web/*.html clients/web/*.svg))
WEB_FILES := $(WEB_MARKUP) $(addprefix $(BUILD)/web/,main.js style.css core.wasm overview.wasm \
	assets languages admin/admin.html)

WASM_OPT ?= $(shell command -v wasm-opt)
ESBUILD ?= esbuild
MINIFY := --minify --charset=utf8 --log-level=warning

# The script calls these as they are. Functions that take structs are wrapped in exports.c.
WEB_CLIENT_EXPORTS := opened closed poll take_seat act watch leave retry key release seek set_speed vote \
	ask_overview
PAGE_EXPORTS := $(WEB_CLIENT_EXPORTS:%=-Wl,--export=client_%)
WEB_OVERVIEW_SOURCES := $(call sources_in,clients/web/overview)
WEB_C_SOURCES := $(filter-out clients/web/builtins.c $(WEB_OVERVIEW_SOURCES),$(call sources_in,clients/web))

WASM_FEATURES := -msign-ext -mnontrapping-fptoint
# With the stack first, running out of it traps instead of overwriting the data.
WASM_LINK := -Wl,--no-entry,--strip-all,--compress-relocations,--stack-first,-z,stack-size=524288

# Leaving all optimisation to the linker, which sees the whole program, gives the smallest file.
COMPILE_page = $(COMPILE_wasm) -flto -Xclang -disable-llvm-passes $(WASM_FEATURES)
$(eval $(call flavour,page))

# LLVM is tuned for real processors. A call takes few bytes in WebAssembly, so the inliner is told
# not to count it. The other passes named here copy code or rewrite loops, which compresses badly.
SMALL_CODE := -inline-call-penalty=0 -enable-pre=false -enable-load-pre=false \
	-jump-threading-threshold=0 -disable-lsr -disable-lftr -replexitval=never \
	-rotation-max-header-size=0

# There is no -O here, because with one clang would run wasm-opt by itself, without the features below.
$(BUILD)/obj/page/core.wasm: $(call objects,page,$(PURE_SOURCES) $(WEB_C_SOURCES)) \
		$(call objects,wasm,clients/web/builtins.c)
	echo "  LINK $@"
	$(CLANG) --target=wasm32 -nostdlib $^ -o $@ $(WASM_LINK) $(PAGE_EXPORTS) \
		$(foreach flag,$(SMALL_CODE),-Xlinker -mllvm -Xlinker $(flag))

WASM_OPT_FLAGS := --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int \
	--low-memory-unused --zero-filled-memory --flatten --rereloop -Oz -Oz \
	--reorder-locals

$(BUILD)/web/core.wasm: $(BUILD)/obj/page/core.wasm
	mkdir -p $(@D)
	$(if $(WASM_OPT),$(WASM_OPT) $(WASM_OPT_FLAGS) $< -o $@,cp $< $@)

# Only a big screen fetches this, so its own code is built for speed and not for size.
$(foreach name,page sdk,$(call objects,$(name),$(call sources_in,clients/core/overview))): EXTRA_FLAGS := -O2
$(BUILD)/web/overview.wasm: $(call objects,page,$(PURE_SOURCES) $(WEB_OVERVIEW_SOURCES)) \
		$(call objects,wasm,clients/web/builtins.c)
	echo "  LINK $@"
	mkdir -p $(@D)
	$(CLANG) --target=wasm32 -nostdlib $^ -o $@ $(WASM_LINK)

# What base/parts.js loads with import() becomes a file of its own, and the rest becomes chunk.js.
$(BUILD)/web/main.js: $(WEB_SCRIPTS) clients/web/build.mk
	echo "  PACK $@"
	rm -f $(@D)/*.js
	$(ESBUILD) clients/web/main.js --bundle --splitting --format=esm --target=es2022 $(MINIFY) \
		--chunk-names='[name]' --outdir=$(@D)
	$(ESBUILD) clients/web/check.js --target=es5 $(MINIFY) --outdir=$(@D)

$(BUILD)/web/style.css: $(WEB_STYLES)
	$(ESBUILD) $(patsubst %,clients/web/styles/%.css,style lobby party host replay big-screen) \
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
