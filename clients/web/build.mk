# The page, as the server embeds it. wasm-opt and esbuild only make its files smaller: where they
# are missing, it is built without them.

WEB_SCRIPTS := $(patsubst clients/web/%,$(BUILD)/web/%,$(sort $(wildcard clients/web/*.js)))
WEB_STYLES := $(addprefix clients/web/styles/,base.css lobby.css game.css)
WEB_FILES := $(addprefix $(BUILD)/web/,index.html style.css icon.svg core.wasm) $(WEB_SCRIPTS)

WASM_OPT ?= $(shell command -v wasm-opt)
ESBUILD ?= $(shell command -v esbuild)

# The script calls these as they are. Functions that take structs are wrapped in exports.c.
WEB_CLIENT_EXPORTS := opened closed poll take_seat watch leave retry key release seek set_speed

# Leaving all optimisation to the linker, which sees the whole program, gives the smallest file.
COMPILE_page = $(COMPILE_wasm) -flto -Xclang -disable-llvm-passes -msign-ext \
	-mnontrapping-fptoint -DONLY_THE_FIRST_LEVEL
$(eval $(call flavour,page))

# With the stack first, running out of it traps instead of overwriting the data. A call takes few
# bytes in WebAssembly, so the inliner is told not to count it. There is no -O here, because with
# one clang would run wasm-opt by itself, without the features below.
$(BUILD)/obj/page/core.wasm: $(call objects,page,$(PURE_SOURCES) clients/web/exports.c) \
		$(call objects,wasm,clients/web/builtins.c)
	echo "  LINK $@"
	$(CLANG) --target=wasm32 -nostdlib $^ -o $@ -Wl,--no-entry,--strip-all,--compress-relocations \
		-Wl,--stack-first,-z,stack-size=524288,-mllvm,-inline-call-penalty=0 \
		$(WEB_CLIENT_EXPORTS:%=-Wl,--export=client_%)

WASM_OPT_FLAGS := --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int \
	--low-memory-unused --zero-filled-memory --flatten --rereloop -Oz -Oz \
	--const-hoisting --reorder-locals

$(BUILD)/web/core.wasm: $(BUILD)/obj/page/core.wasm
	mkdir -p $(@D)
	$(if $(WASM_OPT),$(WASM_OPT) $(WASM_OPT_FLAGS) $< -o $@,cp $< $@)

minify = mkdir -p $(@D) && \
	cat $^ $(if $(ESBUILD),| $(ESBUILD) --minify --charset=utf8 --loader=$(1)) >$@

$(BUILD)/web/%.js: clients/web/%.js
	$(call minify,js --format=esm)

$(BUILD)/web/style.css: $(WEB_STYLES)
	$(call minify,css)

$(BUILD)/web/index.html $(BUILD)/web/icon.svg: $(BUILD)/web/%: clients/web/%
	mkdir -p $(@D)
	sed 's/^ *//; /^$$/d' $< >$@

.PHONY: web
web: $(WEB_FILES) ## build only the page, and print its size in bytes
	wc -c $^
