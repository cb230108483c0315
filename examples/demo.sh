#!/usr/bin/env bash
# usage: demo.sh BUILD_FOLDER
set -euo pipefail
addons=$(cd "$(dirname "$0")/../data/addons" && pwd)
build=$(cd "$1" && pwd)
PATH=$build/base/cli:$build/examples/game:$PATH
rm -rf "$build/demo"
mkdir "$build/demo"
cd "$build/demo"
cp -R "$addons/chandler" .
python3 -m zipfile -c gilded.zip "$addons/gilded"

step() {
    printf '\n# %s\n$ %s\n' "$1" "${*:2}"
    "${@:2}"
}

step "Show what two add-ons make of the items" cairn resolve --addon chandler --addon gilded.zip --game "$build/examples/game/data.zip" items.xml --origins
step "Play a scripted round with them, and quick-save" cellar --home . --addon chandler --addon gilded.zip --keys ddddsskq
step "List the saves" cairn slots saves
step "Turn the saved state into XML" cairn convert saves/slots/quick/*/files/state.data state.xml
cat state.xml
step "Edit a value" cairn set state.xml gold 9000
step "Turn it back into binary" cairn convert state.xml state.data
step "Resume from it, on the saved map" cellar --home . --user saves/slots/quick/*/files --addon gilded.zip --resume state.data --keys aaq
printf '\nThe files are in %s. To play by hand: %s --portable\n' "$PWD" "$build/examples/game/cellar"
