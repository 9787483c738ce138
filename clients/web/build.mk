# The page, as the server embeds it.

WEB_SCRIPTS := $(patsubst clients/web/%,$(BUILD)/web/%,$(sort $(wildcard clients/web/*.js)))
WEB_STYLES := $(addprefix clients/web/styles/,base.css lobby.css game.css)
WEB_FILES := $(addprefix $(BUILD)/web/,index.html style.css icon.svg core.wasm) $(WEB_SCRIPTS)

# The script calls these as they are. Functions that take structs are wrapped in exports.c.
WEB_CLIENT_EXPORTS := opened closed poll take_seat watch leave retry key release seek set_speed

COMPILE_page = $(COMPILE_wasm) -flto
$(eval $(call flavour,page))

# With the stack first, running out of it traps instead of overwriting the data.
$(BUILD)/web/core.wasm: $(call objects,page,$(PURE_SOURCES) clients/web/exports.c) \
		$(call objects,wasm,clients/web/builtins.c)
	echo "  LINK $@"
	mkdir -p $(@D)
	$(COMPILE_page) $^ -o $@ -Wl,--no-entry,--strip-all,--compress-relocations \
		-Wl,--stack-first,-z,stack-size=524288 $(WEB_CLIENT_EXPORTS:%=-Wl,--export=client_%)

shrink = mkdir -p $(@D) && awk -v kind=$(suffix $@) -f clients/web/shrink.awk $(filter-out %.awk,$^) >$@

$(BUILD)/web/style.css: $(WEB_STYLES) clients/web/shrink.awk
	$(shrink)

$(BUILD)/web/%: clients/web/% clients/web/shrink.awk
	$(shrink)

.PHONY: web
web: $(WEB_FILES) ## build only the page, and print its size in bytes
	wc -c $^
