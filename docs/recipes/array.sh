#!/bin/sh
# Count on SLURM as a job array, and submit again whichever shards did not finish, for any reason.
#
#     array.sh "N [OPTIONS FOR COUNT...]" SHARDS [OPTIONS FOR SBATCH...]
#     array.sh 26 64 --cpus-per-task=8 --mem-per-cpu=1G --time=4:00:00
#     array.sh "35 --torus" 64 --cpus-per-task=8 --time=4:00:00
#
# Leave it running, in tmux or the like. If it is stopped, wait for its jobs and run it again.
set -eu
problem=$1 shards=$2
name=q$(printf %s "$problem" | tr -cd '[:alnum:]')
shift 2

missing() {
    # Until some job has begun, there is no checkpoint to ask.
    set -- "$name"-*.jsonl
    [ -e "$1" ] && nqueens status --missing "$@" || echo "1-$shards"
}

# Three rounds in a row with no progress mean that something is wrong.
idle=0 before=
while left=$(missing) && [ -n "$left" ]; do
    echo "submitting shards $left" >&2
    # With exec, the SIGTERM at the time limit reaches nqueens, which saves its work first.
    sbatch --wait --quiet --array="$left" --output="$name-%a.log" --open-mode=append "$@" --wrap \
        "exec nqueens count $problem --shard \$SLURM_ARRAY_TASK_ID/$shards \
            --checkpoint $name-\$SLURM_ARRAY_TASK_ID.jsonl" || true
    after=$(nqueens status "$name"-*.jsonl 2>/dev/null || true)
    if [ "$after" = "$before" ]; then idle=$((idle + 1)); else idle=0 before=$after; fi
    if [ "$idle" = 3 ]; then
        echo "no progress; see $name-*.log" >&2
        exit 2
    fi
done
exec nqueens merge "$name"-*.jsonl
