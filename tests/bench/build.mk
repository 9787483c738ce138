BENCH_PROGRAMS := $(BUILD)/bench/load $(BUILD)/bench/floor
BENCH_MODULES := $(addsuffix /node_modules/.package-lock.json,tests tests/bench)

$(BUILD)/bench/load: $(call objects,release,$(wildcard tests/bench/load/*.c)) $(call library,release)
	$(call link,release)

$(BUILD)/bench/floor: $(call objects,release,tests/bench/floor.c)
	$(call link,release)

TEST_PROGRAMS += $(BENCH_PROGRAMS)

.PHONY: bench
bench: $(BUILD)/carom $(BENCH_PROGRAMS) $(BENCH_MODULES) ## measure Carom beside its peers; BENCH="--help" tells how to choose
	BUILD=$(BUILD) node tests/bench/main.js $(BENCH)
