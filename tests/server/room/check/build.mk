# bus.c stands in for these.
ROOM_CHECK_WRAPS := $(foreach name,clock_gettime redis_open redis_is_up redis_send redis_subscribe \
	redis_unsubscribe,-Wl,--wrap=$(name))
$(BUILD)/room-check $(addprefix $(BUILD)/tests/server/room/check/,sample_test mirror_test): \
	override LDFLAGS += $(ROOM_CHECK_WRAPS)

$(BUILD)/room-check: $(call objects,release,$(filter-out %_test.c,$(wildcard tests/server/room/check/*.c)) \
		tests/server/storage/backend.c tests/support/redis_server.c) $(call library,release)
	$(call link,release,$(call package_libs,cmocka))

# SEED alone replays one run. With MIRROR=N every Nth seed has its guests on a mirror.
ROOM_CHECK_ARGUMENTS = $(or $(RUNS),$(if $(SEED),1,1000)) $(or $(SEED),1) $(or $(GUESTS),0) $(or $(MIRROR),2)

.PHONY: party-check room-check
party-check: $(BUILD)/room-check ## judge RUNS (1,000) simulated parties, or replay SEED; also GUESTS and MIRROR
	$< party $(ROOM_CHECK_ARGUMENTS)

room-check: $(BUILD)/room-check ## judge RUNS (1,000) simulated open rooms, or replay SEED; also GUESTS and MIRROR
	$< open $(ROOM_CHECK_ARGUMENTS)
