<?xml version="1.0"?>
<Data>
  <u_int32 id="cairn_schema">1</u_int32>
  <string id="root">State</string>
  <list id="types">
    <list id="Spot">
      <string id="kind">struct</string>
      <list id="fields">
        <list id="x">
          <string id="type">s_int32</string>
          <s_int32 id="default">1</s_int32>
        </list>
        <list id="y">
          <string id="type">s_int32</string>
          <s_int32 id="default">1</s_int32>
        </list>
      </list>
    </list>
    <list id="State">
      <string id="kind">struct</string>
      <list id="fields">
        <list id="hero">
          <string id="type">Spot</string>
          <list id="default">
            <s_int32 id="x">1</s_int32>
            <s_int32 id="y">1</s_int32>
          </list>
        </list>
        <list id="rat">
          <string id="type">Spot</string>
          <list id="default">
            <s_int32 id="x">9</s_int32>
            <s_int32 id="y">3</s_int32>
          </list>
        </list>
        <list id="rat_heading">
          <string id="type">s_int32</string>
          <s_int32 id="default">-1</s_int32>
        </list>
        <list id="gold">
          <string id="type">u_int32</string>
          <u_int32 id="default">0</u_int32>
        </list>
        <list id="bag">
          <string id="type">sequence(string)</string>
          <array id="default"/>
        </list>
        <list id="steps">
          <string id="type">u_int64</string>
          <u_int64 id="default">0</u_int64>
        </list>
      </list>
    </list>
  </list>
</Data>
