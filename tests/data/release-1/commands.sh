#!/usr/bin/env bash
# A script against the first release, which printed commands.txt. Neither file may change.
# Usage: commands.sh ECBENCH AFFINE-PLUGIN POWER-PLUGIN, in an empty folder.
set -uo pipefail
data=$(dirname "$(realpath "$0")")/..
program=$1
ecbench() {
    echo "== $1"
    "$program" "$@" 2>/dev/null
    echo "status $?"
}
quietly() {
    "$program" "$@" >/dev/null 2>&1
    echo "== $1: status $?"
}
# A record's `floor` and `events` depend on the processor, and the others came after this release.
fields() { python3 -c 'import json, sys
for line in sys.stdin:
    record = json.loads(line)
    print(*(json.dumps(record.get(key)) for key in sys.argv[1:]), 
          *sorted(set(record) - {"floor", "events", "processors", "calm", "pairing", "constant_time", "library"}))' "$@"; }

ecbench compute ladder --curve P-256 <<'END'
{"k": "0x1f"}
{"k": 0}
{"k": 5, "infinity": true}
{"k": 1, "x": 1, "y": 1}
{"k": 1, "z": 1}
END
ecbench compute halve-and-add --curve sect163r2 --hex --set window=3 <<<'{"k": "ff"}'
ecbench compute double-and-add --curve "$data/curves/toy-quartic.json" <<<'{"k": 7}'
ecbench compute batch-montgomery --set workers=2 <<'END'
{"base": 2, "exponent": 521, "modulus": "0xfffffffffffffffffffffffffffffff1"}
{"base": 2, "exponent": 10, "modulus": 1001}
{"base": 2, "exponent": 10, "modulus": 1000}
{"a": 2, "b": 10, "modulus": 1001}
END
ecbench compute gmp --operation mod-mul <<<$'{"a": 123, "b": 456, "modulus": 1001}\n{"k": 1}'
ecbench compute my-affine --curve P-192 --plugin "$2" <<<'{"k": 12345}'
ecbench compute my-power --plugin "$3" <<<'{"base": 3, "exponent": 65537, "modulus": "0x1000000000000000d"}'
quietly verify my-affine my-power --curve P-192 --plugin "$2" --plugin "$3"

cat >e.json <<'END'
{
  "seed": 7, "method": {"inputs": 3, "repeats": 2}, "defaults": {"isa": "portable"},
  "cases": [
    {"algorithm": ["double-and-add", "halve-and-add", "ladder"], "curve": ["B-163", "P-192"], "measure": ["time", "operations"]},
    {"algorithm": "double-halve-split", "curve": "B-163", "split": 80, "measure": "operations"},
    {"algorithm": ["montgomery", "batch-montgomery"], "bits": 256, "batch": 3, "shared": "key", "measure": ["time", "operations"]},
    {"algorithm": "barrett", "bits": 128, "operation": ["mod-mul", "mod-mul-chain"], "measure": "operations"},
    {"algorithm": "point-arithmetic", "curve": "B-163", "measure": "operations"},
    {"algorithm": "field-arithmetic", "curve": "P-192", "dependency": "stream", "label": "streams"}
  ]
}
END
quietly run e.json -o out
fields id name case status reason operations <out/results.jsonl
quietly run e.json -o out
quietly run e.json -o half --shard 1/2
fields id <half/results.jsonl | cut -d' ' -f1
quietly merge half -o merged
quietly compare out out --json --fail-above 5
quietly bench ladder --curve B-999
quietly bench halve-and-add --curve P-192 --quick
for format in table csv markdown latex; do ecbench report "$data/format-1" --format $format; done
ecbench compare "$data/format-1" "$data/format-1" --format csv
