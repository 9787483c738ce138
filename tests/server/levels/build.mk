$(BUILD)/arcade-survey: $(call objects,release,tests/server/levels/survey/main.c tests/common/worlds/arcade/trial.c) \
		$(call library,release)
	$(call link,release)

TEST_PROGRAMS += $(BUILD)/arcade-survey

.PHONY: arcade-survey
arcade-survey: $(BUILD)/arcade-survey ## have bots play every installed level (SURVEY=flags)
	$< $(SURVEY)
