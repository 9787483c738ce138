# Every NAME_test.c under tests/ is a cmocka program, built with the sanitizers and run from the
# root. They share the other C files that TEST_SUPPORT finds.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(filter %_test.c,$(call sources_in,tests)))
TEST_SUPPORT := $(filter-out %_test.c,$(wildcard tests/common/*.c) $(call sources_in,tests/support \
	tests/common/worlds/arcade tests/server tests/network))

$(BUILD)/obj/sanitize/libsupport.a: $(call objects,sanitize,$(TEST_SUPPORT))
	mkdir -p $(@D)
	rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/tests/%_test: $(BUILD)/obj/sanitize/tests/%_test.o $(BUILD)/obj/sanitize/libsupport.a \
		$(call library,sanitize)
	$(call link,sanitize,$(call package_libs,cmocka))
