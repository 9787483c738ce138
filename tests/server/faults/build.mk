# The server with other worlds: the linker takes this list of them, and so leaves out the library's.
FAULTY_SOURCES = tests/faulty/worlds.c $(SERVER_SOURCES)

$(BUILD)/carom-faulty: $(call objects,release,$(FAULTY_SOURCES)) $(BUILD)/page_files.o \
		$(call library,release)
	$(call link,release)

$(BUILD)/carom-faulty-sanitize: $(call objects,sanitize,$(FAULTY_SOURCES)) $(BUILD)/page_files.o \
		$(call library,sanitize)
	$(call link,sanitize)

TEST_PROGRAMS += $(BUILD)/carom-faulty $(BUILD)/carom-faulty-sanitize

.PHONY: fault-gaps
fault-gaps: $(BUILD)/carom-faulty tests/node_modules/.package-lock.json ## time a Ring game's gaps while other games crash and loop
	$(RUN_TESTS) --verbose tests/server/faults/gaps.check.js
