#!/bin/sh
# Copies the libraries that BUNDLE/clcheck needs, except glibc's, to BUNDLE/lib, and their licences to
# BUNDLE/licenses. The compiler finds them, so this works after a cross build too.
# usage: libraries.sh BUNDLE COMPILER...
set -eu
bundle=$1
shift
install -d "$bundle/lib" "$bundle/licenses"

add_needs_of() (
    file=$1
    shift
    sections=$(LC_ALL=C readelf -d "$file")
    for name in $(echo "$sections" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'); do
        case $name in
        ld-linux* | libc.so.* | libm.so.* | libdl.so.* | libpthread.so.* | librt.so.* | libresolv.so.* | libanl.so.*)
            continue ;;
        esac
        [ ! -e "$bundle/lib/$name" ] || continue
        library=$(realpath -e "$("$@" -print-file-name="$name")")
        install -m 644 "$library" "$bundle/lib/$name"
        package=$(dpkg-query -S "*/${library##*/}" 2>/dev/null | sed 's/:.*//;q')
        if [ -f "/usr/share/doc/$package/copyright" ]; then
            install -m 644 "/usr/share/doc/$package/copyright" "$bundle/licenses/$package"
        else
            echo "no licence found for $name; add it to $bundle/licenses before you pass the bundle on" >&2
        fi
        add_needs_of "$library" "$@"
    done
)

add_needs_of "$bundle/clcheck" "$@"
