<?xml version="1.0"?>
<Data>
  <array id="items">
    <list>
      <char id="sign">$</char>
      <string id="name">copper coin</string>
      <u_int32 id="worth">1</u_int32>
    </list>
    <list>
      <char id="sign">!</char>
      <string id="name">candle</string>
      <u_int32 id="worth">3</u_int32>
    </list>
  </array>
</Data>
