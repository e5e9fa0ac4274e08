# Installation and the three things that can be handed on: source, a Debian package and a bundle.
PREFIX ?= /usr/local
# What runs $(BUILD)/clcheck on this machine after a cross build, such as qemu-aarch64.
EMULATOR ?=
MANUALS = $(wildcard README.md CHANGELOG.md LICENSE* docs examples)
BUNDLE = $(BUILD)/clcheck-$(VERSION)-$(ARCHITECTURE)
PACKAGES_deb += dpkg-dev
PACKAGES_dist += git
PACKAGES_test += dpkg-dev git man-db

INSTALLED_PROGRAM = $(DESTDIR)$(PREFIX)/bin/clcheck
INSTALLED_HOME = $(DESTDIR)$(PREFIX)/lib/clcheck
INSTALLED_MANUALS = $(DESTDIR)$(PREFIX)/share/doc/clcheck
INSTALLED_PAGE = $(DESTDIR)$(PREFIX)/share/man/man1/clcheck.1
INSTALLED_COMPLETION = $(DESTDIR)$(PREFIX)/share/bash-completion/completions/clcheck

# $(call copy,FILES AND FOLDERS,DESTINATION): everyone can read the copies, whatever the umask.
copy = install -d "$2" && tar -c --exclude=__pycache__ --mode=a+rX,go-w $1 | tar -xp --no-same-owner -C "$2"

.PHONY: install uninstall dist deb bundle
install: all $(BUILD)/clcheck.1
	rm -rf "$(INSTALLED_HOME)" "$(INSTALLED_MANUALS)"
	install -D $(BUILD)/clcheck "$(INSTALLED_HOME)/clcheck"
	$(call copy,$(RUNTIME_FOLDERS),$(INSTALLED_HOME))
	$(call copy,$(MANUALS),$(INSTALLED_MANUALS))
	install -d "$(DESTDIR)$(PREFIX)/bin"
	ln -sf ../lib/clcheck/clcheck "$(INSTALLED_PROGRAM)"
	install -D -m 644 $(BUILD)/clcheck.1 "$(INSTALLED_PAGE)"
	install -D -m 644 packaging/completion.bash "$(INSTALLED_COMPLETION)"

uninstall:
	rm -rf "$(INSTALLED_HOME)" "$(INSTALLED_MANUALS)"
	rm -f "$(INSTALLED_PROGRAM)" "$(INSTALLED_PAGE)" "$(INSTALLED_COMPLETION)"

$(BUILD)/clcheck.1: packaging/manual.sh packaging/clcheck.1.in $(BUILD)/clcheck $(BUILD)/reports \
		$(wildcard reports/*.py)
	$(call say,MAN) sh packaging/manual.sh $(VERSION) $(EMULATOR) $(BUILD)/clcheck >$@

dist: | $(AFTER_SETUP)
	@mkdir -p $(BUILD)
	git ls-files -z >$(BUILD)/dist-files
	tar -czf $(BUILD)/clcheck-$(VERSION).tar.gz --owner=0 --group=0 --transform='s,^,clcheck-$(VERSION)/,S' \
	    --null -T $(BUILD)/dist-files

deb: all $(BUILD)/clcheck.1
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/debian/clcheck PREFIX=/usr
	sh packaging/deb.sh $(VERSION) $(BUILD)/deb $(BUILD)

# The old kind of run path also serves the libraries' own libraries.
$(BUILD)/clcheck-relocatable: $(OBJECTS)
	$(LINK) -Wl,--strip-debug,--disable-new-dtags,-rpath,'$$ORIGIN/lib'

bundle: $(BUILD)/clcheck-relocatable
	rm -rf $(BUNDLE)
	install -D $< $(BUNDLE)/clcheck
	$(call copy,$(RUNTIME_FOLDERS) $(MANUALS),$(BUNDLE))
	sh packaging/libraries.sh $(BUNDLE) $(CC) $(LDFLAGS)
	tar -czf $(BUNDLE).tar.gz --owner=0 --group=0 -C $(BUILD) $(notdir $(BUNDLE))
