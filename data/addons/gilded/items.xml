<?xml version="1.0"?>
<Data>
  <array id="items">
    <list>
      <char id="sign">$</char>
      <string id="name">gold coin</string>
      <u_int32 id="worth">100</u_int32>
    </list>
    <list>
      <char id="sign">!</char>
      <string id="name">candelabra</string>
      <u_int32 id="worth">300</u_int32>
    </list>
  </array>
</Data>
