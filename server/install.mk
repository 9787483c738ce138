BINDIR ?= $(PREFIX)/bin
DOCDIR ?= $(PREFIX)/share/doc/carom
INSTALLED_PROGRAMS := carom carom-bot carom-sdl
INSTALLED_SDK := include/carom lib/carom share/carom lib/pkgconfig/carom.pc lib/libcarom.a \
	$(foreach name,server bot checks list sdl,lib/libcarom-$(name).a)

.PHONY: run dev install uninstall
run: $(BUILD)/carom ## serve, keeping data in .data; flags go in ARGS
	CAROM_DATA=$${CAROM_DATA:-.data} exec $< $(ARGS)

dev: ## serve, and rebuild at each save while open pages carry on; flags go in ARGS
	+exec server/sdk/dev $(BUILD)/.dev carom $(ARGS)

remove_sdk = rm -rf $(foreach path,$(INSTALLED_SDK),'$(DESTDIR)$(PREFIX)/$(path)')

# `all` leaves the native client out where there is no SDL.
install: all sdk ## install the programs, the manual and what games are built with, under PREFIX
	install -d '$(DESTDIR)$(BINDIR)' '$(DESTDIR)$(DOCDIR)'
	for program in $(INSTALLED_PROGRAMS); do \
		[ ! -e $(BUILD)/$$program ] || install -m 755 $(BUILD)/$$program '$(DESTDIR)$(BINDIR)' || exit; \
	done
	find README.md CHANGELOG.md LICENSE docs -type f ! -path 'docs/template/*' | while read -r file; do \
		install -D -m 644 "$$file" '$(DESTDIR)$(DOCDIR)'/"$$file" || exit; \
	done
	$(remove_sdk)
	find $(SDK) -type f -printf '%P\n' | while read -r file; do \
		install -D -m "$$([ -x $(SDK)/$$file ] && echo 755 || echo 644)" $(SDK)/$$file \
			'$(DESTDIR)$(PREFIX)'/$$file || exit; \
	done
	echo "Installed in $(DESTDIR)$(BINDIR), with the manual in $(DESTDIR)$(DOCDIR)"

uninstall: ## remove what `install` put there
	rm -f $(foreach program,$(INSTALLED_PROGRAMS),'$(DESTDIR)$(BINDIR)/$(program)')
	rm -rf '$(DESTDIR)$(DOCDIR)'
	$(remove_sdk)

.PHONY: deb
deb: all sdk ## make a Debian package with a systemd unit, in build/
	rm -rf $(BUILD)/deb
	umask 022 && $(MAKE) --old-file=all --old-file=sdk DESTDIR=$(BUILD)/deb PREFIX=/usr install >/dev/null
	server/debian/pack $(BUILD)/deb $(VERSION) $(BUILD)
