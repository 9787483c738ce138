# Every NAME_fuzz.c here is a libFuzzer program. Other C files here are shared between them.

FUZZ_NAMES := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_SUPPORT := $(filter-out %_fuzz.c,$(wildcard tests/fuzz/*.c))
FUZZ_SECONDS ?= 600
FUZZER := -fsanitize=fuzzer

$(BUILD)/tests/fuzz/%_fuzz: $(BUILD)/obj/fuzz/tests/fuzz/%_fuzz.o \
		$(call objects,fuzz,$(FUZZ_SUPPORT)) $(call library,fuzz)
	$(call link,fuzz,$(FUZZER))

.PHONY: fuzz $(FUZZ_NAMES:%=fuzz-%)
fuzz: $(FUZZ_NAMES:%=fuzz-%) ## fuzz each target for FUZZ_SECONDS (600); fuzz-NAME does one

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: $(BUILD)/tests/fuzz/%_fuzz
	BUILD=$(BUILD) tests/fuzz/run $(FUZZ_SECONDS) $*
