<?xml version="1.0"?>
<Data>
  <array id="wares">
    <list><string id="code">sword</string><u_int32 id="price">100</u_int32><array id="tags"><string>blade</string><string>old</string></array></list>
    <list><string id="code">club</string><u_int32 id="price">5</u_int32></list>
    <list><string id="code">bow</string><u_int32 id="price">40</u_int32><array id="tags"><string>wood</string></array></list>
  </array>
  <array id="floor" of="u_int8">1 2 3 4</array>
  <string id="sign">Open</string>
</Data>
