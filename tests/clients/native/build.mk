# The front ends are in no library, so a test of their parts names the sources that it needs.

native_parts = $(call objects,$(1),$(2:%=clients/%.c))
SDL_TESTS := $(addprefix $(BUILD)/tests/clients/sdl/,drawing_test devices_test)

$(BUILD)/tests/clients/native/address_test: $(call native_parts,sanitize,native/address)
$(BUILD)/tests/clients/bot/tally_test: $(call native_parts,sanitize,bot/tally bot/histogram)
$(SDL_TESTS): $(call objects,sanitize,$(SDL_SOURCES))
$(SDL_TESTS): LIBS += $(SDL_LIBS)
$(BUILD)/obj/sanitize/tests/clients/sdl/%.o: EXTRA_FLAGS = $(SDL_FLAGS)

$(BUILD)/tests/fuzz/native_fuzz: $(call native_parts,fuzz,native/address native/json_reply \
	native/program native/room_list bot/tally bot/histogram)
