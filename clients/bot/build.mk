BOT_SOURCES := clients/bot/main.c $(call sources_in,clients/bot clients/native)

all: $(BUILD)/carom-bot
TEST_PROGRAMS += $(BUILD)/carom-bot-sanitize

$(BUILD)/carom-bot: $(call objects,release,$(BOT_SOURCES)) $(call library,release)
	$(call link,release)

$(BUILD)/carom-bot-sanitize: $(call objects,sanitize,$(BOT_SOURCES)) $(call library,sanitize)
	$(call link,sanitize)
