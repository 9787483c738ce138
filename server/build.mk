# WEB_FILES, from clients/web/build.mk, are the page's finished files.
PAGE_SOURCE := $(BUILD)/page_files.c

$(PAGE_SOURCE): server/site/embed $(WEB_FILES)
	echo "  GEN  $@"
	mkdir -p $(@D)
	$< $(BUILD)/web >$@

$(BUILD)/page_files.o: $(PAGE_SOURCE) server/site/page_files.h
	$(COMPILE_release) -c $< -o $@

TEMPLATE_SOURCE := $(BUILD)/template_files.c
$(TEMPLATE_SOURCE): server/site/embed $(shell find docs/template)
	mkdir -p $(@D)
	$< docs/template server/commands/template_files.h TemplateFile TEMPLATE_FILES >$@

SERVER_SOURCES := server/main.c $(TEMPLATE_SOURCE)

$(BUILD)/carom: $(call objects,release,$(SERVER_SOURCES)) $(BUILD)/page_files.o $(call library,release)
	$(call link,release)

$(BUILD)/carom-sanitize: $(call objects,sanitize,$(SERVER_SOURCES)) $(BUILD)/page_files.o \
		$(call library,sanitize)
	$(call link,sanitize)

all: $(BUILD)/carom
