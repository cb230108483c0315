<?xml version="1.0"?>
<Data>
  <string id="id">chandler</string>
  <string id="version">1.1</string>
  <string id="title">Beeswax candles</string>
  <array id="after">
    <string>gilded</string>
  </array>
</Data>
