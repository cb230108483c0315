#!/usr/bin/env bash
# usage: demo.sh BUILD_FOLDER
set -euo pipefail
build=$(cd "$1" && pwd)
PATH=$build/base/cli:$build/examples:$PATH
mkdir -p "$build/demo"
cd "$build/demo"

step() {
    printf '\n$ %s\n' "$*"
    "$@"
}

step by_hand
step cairn convert by_hand.data edited.xml
step cat edited.xml
step cairn convert edited.xml again.data
step cairn verify again.data
step cmp by_hand.data again.data
