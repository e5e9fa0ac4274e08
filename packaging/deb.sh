#!/bin/sh
# Turns an installation under STAGE/debian/clcheck into a Debian package in OUT.
# usage: deb.sh VERSION STAGE OUT
set -eu
umask 022
version=$1 out=$(realpath "$3") root=debian/clcheck
cp packaging/control "$2/debian/control"
cd "$2"
printf 'clcheck (%s) unstable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- %s  %s\n' \
    "$version" "$(sed -n 's/^Maintainer: //p' debian/control)" "$(date -R)" >debian/changelog
gzip -9n <debian/changelog >$root/usr/share/doc/clcheck/changelog.gz
gzip -9n $root/usr/share/man/man1/clcheck.1
for licence in "$root"/usr/share/doc/clcheck/LICENSE*; do
    [ ! -f "$licence" ] || mv "$licence" $root/usr/share/doc/clcheck/copyright
done
strip --remove-section=.comment $root/usr/lib/clcheck/clcheck
install -d $root/DEBIAN
(cd $root && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-shlibdeps $root/usr/lib/clcheck/clcheck
dpkg-gencontrol -P$root
dpkg-deb --root-owner-group --build $root "$out"
