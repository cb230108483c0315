<?xml version="1.0"?>
<Data>
  <string id="game">game</string>
  <list id="game/items.xml">
    <string id="schema">schemas/items.xml</string>
  </list>
  <list id="game/maps/*.xml">
    <string id="schema">schemas/map.xml</string>
  </list>
</Data>
