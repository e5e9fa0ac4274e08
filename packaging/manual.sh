#!/bin/sh
# Prints the manual page: clcheck.1.in, with each command's --help in place of @COMMANDS@.
# usage: manual.sh VERSION [EMULATOR...] CLCHECK
set -eu
page=$(dirname "$0")/clcheck.1.in version=$1
shift
overview=$("$@" --help)

sed "s/@VERSION@/$version/; /^@COMMANDS@/,\$d" "$page"
for command in $(echo "$overview" | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); do
    help=$(COLUMNS=1000 "$@" "$command" --help)
    echo "$help" | sed -E '
        s/\\/\\e/g
        s/-/\\-/g
        /^(options|positional arguments):$/d
        t escaped
        :escaped
        s/^usage: (.*)/.SS "\1"/; t
        s/^$/.PP/; t
        s/^  ([^ ]+( [^ ]+)*)  +(.*)/.TP\n.B \1\n\\\&\3/; t
        s/^  (\\-[^ ]+( [^ ]*[A-Z][^ ]*)?) ([a-z].*)/.TP\n.B \1\n\\\&\3/; t
        s/^  ([^ ].*)/.TP\n.B \1/; t
        s/^ */\\\&/'
done
sed '1,/^@COMMANDS@/d' "$page"
