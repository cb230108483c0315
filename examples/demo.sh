#!/usr/bin/env bash
# usage: demo.sh BUILD_FOLDER
set -euo pipefail
addon=$(cd "$(dirname "$0")/../data/addons/gilded" && pwd)
build=$(cd "$1" && pwd)
PATH=$build/base/cli:$build/examples/game:$PATH
rm -rf "$build/demo"
mkdir "$build/demo"
cd "$build/demo"
cp -R "$addon" .

step() {
    printf '\n# %s\n$ %s\n' "$1" "${*:2}"
    "${@:2}"
}

step "Play a scripted round with an add-on, and quick-save" cellar --home . --addon gilded --keys ddddsskq
step "List the saves" cairn slots saves
step "Turn the saved state into XML" cairn convert saves/slots/quick/*/files/state.data state.xml
cat state.xml
step "Edit a value" cairn set state.xml gold 9000
step "Turn it back into binary" cairn convert state.xml state.data
step "Resume from it, on the saved map" cellar --home . --user saves/slots/quick/*/files --addon gilded --resume state.data --keys aaq
printf '\nThe files are in %s. To play by hand: %s --portable\n' "$PWD" "$build/examples/game/cellar"
