<?xml version="1.0"?>
<Data>
  <string id="title">The cellar</string>
  <!-- # is a wall. Any other sign but the dot is one of items.xml. -->
  <array id="rows">
    <string>################</string>
    <string>#..$....#....!.#</string>
    <string>#.###...#..###.#</string>
    <string>#.#!....$....#.#</string>
    <string>#.#####...#..$.#</string>
    <string>################</string>
  </array>
</Data>
