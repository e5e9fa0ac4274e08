#!/bin/sh
# Runs clcheck as a Slurm job array, and merges the shards into DIR/merged when the last has ended.
# Prints the id of the merge job. Give the same command again to finish what a time limit cut short.
# usage: slurm.sh SHARDS DIR [PATTERN|OPTION...]
# SBATCH_PARTITION, SBATCH_GRES and the like choose the nodes, which all have to see DIR.
# CLCHECK names the program there, if it is not on the PATH.
set -eu
clcheck=${CLCHECK:-clcheck}

case ${1:-} in
--task)
    shards=$2 folder=$3
    shift 3
    exec "$clcheck" run --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$folder/shard-$SLURM_ARRAY_TASK_ID" \
        --resume "$@"
    ;;
--merge)
    [ ! -e "$2/merged" ] || mv --backup=numbered -T "$2/merged" "$2/merged.earlier"
    exec "$clcheck" merge --out "$2/merged" "$2"/shard-*/
    ;;
esac

[ $# -ge 2 ] || { sed -n 's/^# usage/usage/p' "$0" >&2; exit 2; }
mkdir -p "$2"
array=$(sbatch --parsable --job-name=clcheck --array="1-$1" --requeue --open-mode=append \
    --output="$2/shard-%a.log" "$0" --task "$@")
# afterany: a shard that found a fault ends with status 1, and the merge has to name one that is missing.
sbatch --parsable --job-name=clcheck-merge --dependency="afterany:${array%;*}" --output="$2/merge.log" \
    "$0" --merge "$2"
