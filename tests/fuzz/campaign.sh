#!/bin/bash
# campaign.sh FOLDER PARSER...: fuzzes each parser until FOLDER/ledger shows that it has had FUZZ_SECONDS of CPU time.
# See docs/testing.md.
set -eu
if (($# < 2)); then
    echo "usage: $0 FOLDER PARSER..." >&2
    exit 2
fi
root=$(realpath "$(dirname "$0")/../..")
folder=$(realpath -m "$1")
shift
export root folder FUZZ_SECONDS=${FUZZ_SECONDS:-600}

secondsLeft() {
    awk -v parser="$1" -v left="$FUZZ_SECONDS" '$1 == parser { left -= $2 } END { printf "%d", left + 0.999 }' ledger
}

# A fault ends a run, so another takes the time that is left.
fuzz() {
    local parser=$1 left log seconds runs fault TIMEFORMAT='%U %S'
    exec 3>"logs/$parser.lock"
    flock -n 3 || return 0
    while left=$(secondsLeft "$parser") && ((left > 0)); do
        log=logs/$parser-$(date +%s%N).log
        seconds=$({ time { (
            ulimit -St "$left"
            PATHFRONT_PARSER=$parser UBSAN_OPTIONS=print_stacktrace=1 exec ./pathfront-fuzz "corpus/$parser" -dict=words \
                -max_len=8192 -len_control=20 -timeout=0 -report_slow_units=100000 -print_final_stats=1 \
                -artifact_prefix="faults/$parser-" >"$log" 2>&1
        ); }; } 2>&1 | awk 'END { print $1 + $2 }')
        runs=$(sed -n 's/^stat::number_of_executed_units: *//p' "$log")
        fault=$(sed -n 's/.*Test unit written to //p' "$log")
        echo "$parser $seconds ${runs:-0} $log $fault" >>ledger
        if ((${runs:-0} <= 2)); then
            echo "$parser does not run; see $folder/$log" >&2
            return 1
        fi
    done
}
export -f secondsLeft fuzz

(cd "$root" && cmake --preset fuzz && cmake --build --preset fuzz)
mkdir -p "$folder"/{faults,logs}
cd "$folder"
touch ledger
cp --remove-destination "$root/build-fuzz/bin/pathfront-fuzz" .
# The parsers' short string literals are their keywords.
LC_ALL=C grep -rhoE '"[]!#-[^-~]{1,20}"' "$root"/core/{model,io,system/logs,formats/{import,script,statechart,models}} | grep -v '\.h"' | sort -u >words
for parser; do
    mkdir -p "corpus/$parser"
    cp "$root/tests/fuzz/inputs/$parser"/* "corpus/$parser"
done
# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\n' "$@" | xargs -P "${FUZZ_JOBS:-2}" -I{} bash -c 'fuzz "$0"' {}
awk '{ seconds[$1] += $2; runs[$1] += $3; faults[$1] += NF > 4 }
     END { for (p in runs) printf "%s: %d s, %d executions, %d faults\n", p, seconds[p], runs[p], faults[p] }' ledger
