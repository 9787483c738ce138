# Simulated crowds play Mural at real tables.

MURAL_TUNING := $(BUILD)/tests/common/worlds/mural/tuning
MURAL_HALL := tests/common/worlds/mural/hall.c tests/common/worlds/fairness/hand.c
TEST_PROGRAMS += $(MURAL_TUNING)

$(MURAL_TUNING): $(call objects,release,tests/common/worlds/mural/tuning.c $(MURAL_HALL)) $(call library,release)
	$(call link,release)

$(BUILD)/tests/common/worlds/mural/wall_test: $(call objects,sanitize,$(MURAL_HALL))
