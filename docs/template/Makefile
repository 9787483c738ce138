# `make help` lists the targets.
NAME := @NAME@
TITLE := @TITLE@

# More games for this server, each a folder such as a git submodule.
OTHER_GAMES :=
# With `no`, the server leaves out Carom's own games.
BUILT_IN_GAMES := yes

# Where Carom is installed.
CAROM_HOME ?= @HOME@
include $(CAROM_HOME)/share/carom/carom.mk
