#!/usr/bin/env bash
# Runs the programs as a user would, under a 1 GiB cap on memory.
set -euo pipefail
bin=$PWD
export BUILD_WORKING_DIRECTORY="$TEST_TMPDIR/dossier d'été"
mkdir "$BUILD_WORKING_DIRECTORY"
tests/fuzz/write_seeds "$BUILD_WORKING_DIRECTORY"
ulimit -d $((1024 * 1024))

check() { # EXIT_CODE PATTERN PROGRAM ARGUMENTS...
  local code=0 output
  output=$("$bin/$3" "${@:4}" 2>&1) || code=$?
  if [[ $code != "$1" ]] || ! grep -qE -- "$2" <<<"$output"; then
    printf '%s exited with %s and printed:\n%s\n' "${*:3}" "$code" "$(head -n 40 <<<"$output")" >&2
    exit 1
  fi
}
saved() { cat "$BUILD_WORKING_DIRECTORY/$1"; }
quick=(--ticks=2 --samples=1 --distance=2 --players=1)

check 0 $'^9\tminecraft:grass_block\\[snowy=false\\]\t1$' resources/print_facts
check 1 'missing.rules: No such file' resources/print_facts --rules=missing.rules
check 1 'larger than the limit' resources/print_facts --resources=/dev/zero
# RE2 must neither exhaust the memory nor add log lines to the one error.
for unit in '.{0,1000}' '..........................................................'; do
  { printf 'block ' && printf "$unit%.0s" {1..20000}; } >"$BUILD_WORKING_DIRECTORY/large.rules"
  check 1 '^error: large.rules:1: .* size .*the limit is 1000000' resources/print_facts --rules=large.rules
  (($(resources/print_facts --rules=large.rules 2>&1 | wc -l) == 1))
done

check 0 '"chunks":6,"eligible_sections":12,"ticking_blocks":32766' census/main world --json --map=map.svg
[[ $(saved map.svg) == '<svg'* ]]
for cause in 'chunk 0,0: inflates past the limit' 'chunk 0,1: .*limit of 512' 'chunk 0,2: .*runs past the end'; do
  check 1 "$cause" census/main hostile
done
check 1 'It has: minecraft:overworld' census/main world --dimension=end
check 0 '"folder":"[^"]*/world/region".*"unfinished_chunks":0,"awake_blocks":[0-9]+' census/main world --json
echo earlier >"$BUILD_WORKING_DIRECTORY/log"
"$bin/census/main" world --map=/dev/stdout >>"$BUILD_WORKING_DIRECTORY/log" 2>/dev/null
[[ $(saved log) == $'earlier\n<svg'* ]]
check 1 'two outputs go to the same file' census/main world --json --map=-
if "$bin/census/main" world --map=beside.svg >&- 2>/dev/null; then exit 1; fi
[[ $(saved beside.svg) == '<svg'* ]]
check 1 'vouches for "mod:rice".*--starter_rules' census/main modded
check 1 'vouches for "mod:rice"' census/main modded --starter_rules=mod.rules
check 1 'may hold your edits' census/main modded --starter_rules=mod.rules
check 0 '"chunks":1,' census/main modded --rules=mod.rules --json
(
  ulimit -d $((48 * 1024))
  check 1 '^error: out of memory' census/main hostile --threads=2
)

check 0 'fullest square' bench/bench "${quick[@]}" --world=world --workloads=warm,busy,grow,server --csv=out.csv --report=out.html
[[ $(saved out.csv) == 'scene,workload,design,median_us,found_per_tick'*'world,busy,tracked,'*'world,server,sampled,'* ]]
[[ $(saved out.html) == *'In server on world'*'A running server'*'<svg'*'Census of'* ]]
check 0 '"name": "sparse/cold/tracked/sample:1' bench/bench "${quick[@]}" --benchmark_format=json --benchmark_filter=sparse/cold
# The default run is short, and its answer comes first.
summary=$(bench/bench "${quick[@]}" 2>&1)
(($(wc -l <<<"$summary") <= 45))
[[ $(grep -v ^timing <<<"$summary") == 'In server on terrain'*'selecting on sparse'*'selecting on dense'* ]]
small=("${quick[@]}" --scenes=sparse --workloads=warm)
check 0 'every sample' bench/bench "${small[@]}" --verbose
check 0 'warm' bench/bench "${small[@]}" --benchmark_min_warmup_time=0.1
check 0 'walk' bench/bench --scenes=dense --workloads=walk --designs=tracked,steel_masks --distance=2 --ticks=3000 --samples=1
check 0 'dense/steady/scan/discarded' bench/bench --benchmark_list_tests

before=$(saved out.csv)
check 1 'no scene is named' bench/bench --scenes=moon --csv=out.csv
check 1 'distance is from' bench/bench --distance=100000 --csv=out.csv
[[ $(saved out.csv) == "$before" ]]
check 1 '^error: cannot write missing/out.csv' bench/bench --csv=missing/out.csv
check 1 'the same file' bench/bench --csv=out.csv --benchmark_out=./out.csv
check 1 'No space left' bench/bench "${small[@]}" --csv=/dev/full --benchmark_out=log.json
[[ $(saved log.json) == *'"name": "sparse/warm/tracked/sample:1'* ]]
check 1 'No space left' bench/bench "${small[@]}" --benchmark_out=/dev/full --csv=second.csv
if bench/bench "${small[@]}" --csv=third.csv >&- 2>/dev/null; then exit 1; fi
[[ $(saved second.csv) == scene,* && $(saved third.csv) == scene,* ]]
[[ $(bench/bench "${small[@]}" --csv=- 2>/dev/null) == scene,* ]]
check 1 '^error: out of memory' bench/bench --workloads=server
