# Simulated players measure how fair and how lively the contests are.

CONTESTS_PROGRAM := $(BUILD)/tests/common/worlds/fairness/contests
TEST_PROGRAMS += $(CONTESTS_PROGRAM)

$(CONTESTS_PROGRAM): $(call objects,release,$(wildcard tests/common/worlds/fairness/*.c)) $(call library,release)
	$(call link,release)

.PHONY: tuning
tuning: $(CONTESTS_PROGRAM) $(BUILD)/tests/common/worlds/mural/tuning ## measure the party games; ROUNDS=200 ONLY=ring PLAYERS="2 8 32"
	$(if $(filter mural,$(ONLY)),,$< $(or $(ROUNDS),200) $(or $(ONLY),all) $(or $(PLAYERS),2 8 32))
	$(if $(filter mural,$(or $(ONLY),mural)),$(word 2,$^) $(or $(ROUNDS),200) $(or $(PLAYERS),2 32 256))
