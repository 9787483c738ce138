# WEB_FILES, from clients/web/build.mk, are the page's finished files.
PAGE_SOURCE := $(BUILD)/page_files.c

$(PAGE_SOURCE): server/site/embed $(WEB_FILES)
	echo "  GEN  $@"
	mkdir -p $(@D)
	$< $(BUILD)/web >$@

$(BUILD)/page_files.o: $(PAGE_SOURCE) server/site/page.h
	$(COMPILE_release) -c $< -o $@

$(BUILD)/carom: $(call objects,release,server/main.c) $(BUILD)/page_files.o $(call library,release)
	$(call link,release)

$(BUILD)/carom-sanitize: $(call objects,sanitize,server/main.c) $(BUILD)/page_files.o \
		$(call library,sanitize)
	$(call link,sanitize)

all: $(BUILD)/carom
