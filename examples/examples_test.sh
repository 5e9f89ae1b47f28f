#!/usr/bin/env bash
# Runs the examples, and checks that each C, C++ or Rust block in the docs is cut from one.
set -euo pipefail

expect() { # PATTERN COMMAND...
  local output
  output=$("${@:2}")
  # shellcheck disable=SC2053
  [[ $output == $1 ]] || { echo "$2 printed: $output" >&2; exit 1; }
}
expect 'chunk 0,0, section 8' examples/first_selection
expect '256 plants were ripe after [1-4]???? ticks' examples/farm
expect 'grass crossed the chunk; 1 section ticks' examples/own_storage
expect '1[2-9]? of 256 are ripe' examples/first_tick
expect 'an even lawn gets 0 hits, one with a hole ?*, and an audit 1[789]??' examples/resting
expect '78 hits, then 222' examples/loader_threads
expect 'grass crossed the chunk in [1-4]???? ticks' examples/from_c
expect '256 plants were ripe after [1-4]???? ticks' examples/from_cpp17
tests/fuzz/write_seeds "$TEST_TMPDIR"
expect '* chunks, 29873 states' examples/load_world "$TEST_TMPDIR/world"

squeeze() { tr -d ' \n'; }
code=$(cat examples/*.{c,cc} examples/cmake/*.cc examples/rust/{.,src}/*.rs | squeeze)
blocks=0
while IFS= read -r -d '' block; do
  [[ $code == *"$(squeeze <<<"$block")"* ]] || { echo "not in any example: $block" >&2; exit 1; }
  blocks=$((blocks + 1))
done < <(awk '/^```/ { if (inside) printf "%c", 0; inside = /^```(c|cpp|rust)$/; next } inside' README.md docs/*.md)
((blocks > 0))
