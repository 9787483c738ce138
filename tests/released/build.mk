# The last release's programs, built once from this repository's history. Without that history
# nothing is built, and the tests that need them are skipped.
RELEASED_COMMIT := e0416a9a99d8bde3e8e86cf1bbc70f65e75c78f2
RELEASED := $(BUILD)/released

$(RELEASED)/build/carom:
	echo "  MAKE the released programs"
	mkdir -p $(RELEASED)
	git archive $(RELEASED_COMMIT) | tar -x -C $(RELEASED)
	$(MAKE) -C $(RELEASED) BUILD=build CFLAGS=-O1 WERROR= build/carom-bot build/carom >/dev/null

$(BUILD)/released-predict: tests/released/predict.c $(RELEASED)/build/carom
	$(CC) -std=c11 -I$(RELEASED) $< $(RELEASED)/build/obj/release/libcarom.a -lm -o $@

.PHONY: released
released: $(if $(shell git cat-file -t $(RELEASED_COMMIT) 2>/dev/null),$(BUILD)/released-predict)
TEST_PROGRAMS += released
