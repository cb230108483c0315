<?xml version="1.0"?>
<Data>
  <s_int32 id="gold">250</s_int32>
  <s_int64 id="pause">250000000</s_int64>
  <s_int64 id="begun">1800000000123456000</s_int64>
  <double id="cast">2</double>
  <array id="laps" of="s_int64">1000000000 90000000000</array>
  <array id="tiles" of="u_int8">
    7 7 7 7 7 7 7 7 7 7 7 7 7 7 7 7
    7 7
  </array>
  <array id="scores" of="float">0.1 inf</array>
  <list id="tags">
    <string id="$type">diary</string>
    <string id="//">kept</string>
  </list>
  <list id="sign">
    <char>a</char>
    <string enc="hex">FF</string>
  </list>
</Data>
