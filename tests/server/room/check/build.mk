# bus.c stands in for these.
ROOM_CHECK_WRAPS := $(foreach name,clock_gettime redis_open redis_is_up redis_send redis_subscribe \
	redis_unsubscribe,-Wl,--wrap=$(name))
$(BUILD)/room-check $(addprefix $(BUILD)/tests/server/room/check/,sample_test mirror_test wall_test): \
	override LDFLAGS += $(ROOM_CHECK_WRAPS)
$(BUILD)/tests/server/room/check/wall_test: override LDFLAGS += -Wl,--wrap=table_deliver,--wrap=mail_archive

$(BUILD)/room-check: $(call objects,release,$(filter-out %_test.c,$(wildcard tests/server/room/check/*.c)) \
		tests/server/storage/backend.c tests/support/redis_server.c) $(call library,release)
	$(call link,release,$(call package_libs,cmocka))

# SEED alone replays one run. With MIRROR=N every Nth seed has its guests on a mirror.
ROOM_CHECK_ARGUMENTS = $(or $(RUNS),$(if $(SEED),1,1000)) $(or $(SEED),1) $(or $(GUESTS),0) $(or $(MIRROR),2)

.PHONY: party-check room-check mural-check
party-check: $(BUILD)/room-check ## judge RUNS (1,000) simulated parties, or replay SEED; also GUESTS and MIRROR
	$< party $(ROOM_CHECK_ARGUMENTS)

room-check: $(BUILD)/room-check ## judge RUNS (1,000) simulated open rooms, or replay SEED; also GUESTS and MIRROR
	$< open $(ROOM_CHECK_ARGUMENTS)

mural-check: $(BUILD)/room-check ## follow every ball on RUNS (1,000) walls and on ten full ones, or replay SEED; also GUESTS
	$< mural $(or $(RUNS),$(if $(SEED),1,1000)) $(or $(SEED),1) $(or $(GUESTS),0) $(or $(MIRROR),7)
	$(if $(RUNS)$(SEED)$(GUESTS),,$< mural 10 1 1024 $(or $(MIRROR),7))
