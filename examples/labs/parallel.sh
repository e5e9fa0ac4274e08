#!/bin/sh
# Deals shards to identical boards over SSH with GNU parallel, and merges them into DIR/merged.
# Ends with the merge's status. Give the same command again to run the shards that are still missing.
# usage: parallel.sh BOARDS SHARDS DIR [PATTERN|OPTION...]
# BOARDS is a file with one SSH login a line. Each board needs perl and rsync, as GNU parallel does.
# CLCHECK_ON_BOARD and CLCHECK name the program there and here, if it is not on the PATH.
set -eu
[ $# -ge 3 ] || { sed -n 's/^# usage/usage/p' "$0" >&2; exit 2; }
boards=$(realpath "$1") shards=$2 folder=$3
shift 3
mkdir -p "$folder"
# A name of its own on the boards, so that no shard resumes that of an earlier campaign.
[ -s "$folder/campaign" ] || mktemp -u "$(date +%Y%m%d)-XXXXXX" >"$folder/campaign"

# Status 1 is a verdict. Anything higher, such as a board that went down, has the shard tried again.
# shellcheck disable=SC2016
(cd "$folder" && seq "$shards" | parallel --sshloginfile "$boards" --jobs 1 --workdir "clcheck-runs/$(cat campaign)" \
    --joblog jobs.log --resume-failed --retries 4 --return 'shard-{}/results.jsonl' --tag --quote \
    sh -c '"$@"; [ $? -le 1 ]' sh "${CLCHECK_ON_BOARD:-clcheck}" run --shard "{}/$shards" --out 'shard-{}' --resume "$@") ||
    echo "some shards did not finish; see $folder/jobs.log" >&2

[ ! -e "$folder/merged" ] || mv --backup=numbered -T "$folder/merged" "$folder/merged.earlier"
exec "${CLCHECK:-clcheck}" merge --out "$folder/merged" "$folder"/shard-*/
