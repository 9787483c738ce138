# `make help` lists the targets.
NAME := @NAME@
TITLE := @TITLE@

# Where Carom is installed.
CAROM_HOME ?= @HOME@
include $(CAROM_HOME)/share/carom/carom.mk
