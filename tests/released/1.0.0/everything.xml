<?xml version="1.0"?>
<Data cs="3878932e">
  <array id="items">
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">1</u_int16>
      <string id="name">épée</string>
      <array id="marks" of="s_int64">-1 1099511627776</array>
      <string id="mood">angry</string>
      <array id="flags" of="bool">1 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">65535</u_int16>
      <string id="name" enc="hex">1C</string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
  </array>
  <list id="scores">
    <double id="a.b">0.1</double>
    <double id="tiny">5e-324</double>
  </list>
  <array id="table">
    <list>
      <s_int8 id="key">-128</s_int8>
      <list id="value">
        <char>x</char>
        <u_int64>18446744073709551615</u_int64>
      </list>
    </list>
  </array>
  <array id="seen" of="s_int32">-7 9</array>
  <array id="choices">
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">float</string>
      <float id="$value">-0</float>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">3</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
  </array>
  <array id="shapes">
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
  </array>
  <u_int32 id="owner">0</u_int32>
  <u_int32 id="watcher">0</u_int32>
  <blob id="icon">FF00</blob>
  <array id="bits" of="bool">1 0 1</array>
  <s_int64 id="played">1234000000</s_int64>
  <s_int64 id="saved">1800000000000000000</s_int64>
  <array id="$shared">
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">4</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
  </array>
</Data>
