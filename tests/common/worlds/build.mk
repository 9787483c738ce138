# Measurements of the worlds, and one long run of each as gcc, clang and wasm build it.

WORLDS_BUILD := $(BUILD)/tests/common/worlds
GCC ?= gcc
GAMES ?= 40
SKILL ?= normal

COMPILE_gcc = $(GCC) $(HOSTED) -O2 $(EXACT)
COMPILE_clang = $(CLANG) $(HOSTED) -O2 $(EXACT)
COMPILE_hash = $(COMPILE_module) $(KEEP_CONTENT)
$(foreach name,gcc clang hash,$(eval $(call flavour,$(name))))

HASH_SOURCES := $(call sources_in,common) tests/support/crowd.c tests/common/worlds/checks/hash_report.c
HASH_PROGRAMS := $(addprefix $(WORLDS_BUILD)/hash,-gcc -clang .wasm)
MEASURES := $(addprefix $(WORLDS_BUILD)/,tuning snapshot_size step_cost room_cost)
TEST_PROGRAMS += $(HASH_PROGRAMS) $(WORLDS_BUILD)/tuning $(WORLDS_BUILD)/snapshot_size

$(WORLDS_BUILD)/hash-gcc: $(call objects,gcc,$(HASH_SOURCES) tests/common/worlds/hashes.c)
	$(call link,gcc)

$(WORLDS_BUILD)/hash-clang: $(call objects,clang,$(HASH_SOURCES) tests/common/worlds/hashes.c)
	$(call link,clang)

# Compiled as the page's modules are, but with the worlds' content.
$(WORLDS_BUILD)/hash.wasm: $(call objects,hash,$(HASH_SOURCES)) $(call objects,sdk,clients/web/builtins.c)
	$(call link_wasm,$(WASM_LINK))

$(WORLDS_BUILD)/properties_test $(WORLDS_BUILD)/scenes_test: \
	$(call objects,sanitize,$(call sources_in,tests/common/worlds/checks))
$(WORLDS_BUILD)/scenes_test: $(BUILD)/web/assets
$(BUILD)/obj/sanitize/tests/common/worlds/scenes_test.o: EXTRA_FLAGS = -DASSET_FOLDER='"$(BUILD)/web/assets"'

$(MEASURES): $(BUILD)/%: $(BUILD)/obj/release/%.o $(call library,release)
	$(call link,release)

.PHONY: determinism breakout-tuning snapshot-size step-cost
determinism: $(HASH_PROGRAMS) ## compare the worlds' hashes under gcc, clang and wasm
	BUILD=$(BUILD) node --test tests/common/worlds/determinism.test.js

breakout-tuning: $(WORLDS_BUILD)/tuning ## have 1 to 16 bots of SKILL play GAMES games of Breakout
	$< $(GAMES) $(SKILL)

snapshot-size: $(WORLDS_BUILD)/snapshot_size ## measure four Breakout players' bytes a tick
	$<

step-cost: $(WORLDS_BUILD)/step_cost ## count the instructions in a step of four-player Breakout
	valgrind --quiet --tool=callgrind --toggle-collect=world_step --callgrind-out-file=$<.out \
		$< >$<.steps
	awk '/^steps:/ { steps = $$2 } /^totals:/ { each = $$2 / steps } END { \
		printf "%.0f instructions a step, over %d steps; the budget is 2000\n", each, steps; \
		exit !(each > 0 && each < 2000) }' $<.steps $<.out

.PHONY: room-cost
room-cost: $(WORLDS_BUILD)/room_cost ## count the instructions in a tick of a full room of hard bots
	printf '| World | Bots | Thinking | Step | Last state |\n|---|---|---|---|---|\n'
	i=0; while valgrind --quiet --tool=callgrind --callgrind-out-file=$<.$$i $< $$i >$<.room; do \
		callgrind_annotate --inclusive=yes --auto=no --threshold=100 $<.$$i | tr -d , | cat $<.room - | \
		awk '/^room:/ { name = $$2; bots = $$3; ticks = $$4; hash = $$5 } \
			/:let_bots_think / && $$1 > think { think = $$1 } /:world_step / && $$1 > step { step = $$1 } \
			END { printf "| %s | %d | %.0f | %.0f | %s |\n", name, bots, think / ticks, step / ticks, hash }'; \
		i=$$((i + 1)); done
