BINDIR ?= $(PREFIX)/bin
DOCDIR ?= $(PREFIX)/share/doc/carom
INSTALLED_PROGRAMS := carom carom-bot carom-sdl

.PHONY: run install uninstall
run: $(BUILD)/carom ## serve, keeping data in .data; flags go in ARGS
	CAROM_DATA=$${CAROM_DATA-.data} exec $< $(ARGS)

# `all` leaves the native client out where there is no SDL.
install: all ## install the programs and the manual under PREFIX
	install -d '$(DESTDIR)$(BINDIR)' '$(DESTDIR)$(DOCDIR)'
	for program in $(INSTALLED_PROGRAMS); do \
		[ ! -e $(BUILD)/$$program ] || install -m 755 $(BUILD)/$$program '$(DESTDIR)$(BINDIR)' || exit; \
	done
	find README.md LICENSE docs -type f | while read -r file; do \
		install -D -m 644 "$$file" '$(DESTDIR)$(DOCDIR)'/"$$file" || exit; \
	done
	echo "Installed in $(DESTDIR)$(BINDIR), with the manual in $(DESTDIR)$(DOCDIR)"

uninstall: ## remove what `install` put there
	rm -f $(foreach program,$(INSTALLED_PROGRAMS),'$(DESTDIR)$(BINDIR)/$(program)')
	rm -rf '$(DESTDIR)$(DOCDIR)'
