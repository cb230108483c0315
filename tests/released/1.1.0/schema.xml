<?xml version="1.0"?>
<Data>
  <u_int32 id="cairn_schema">1</u_int32>
  <string id="root">Shop</string>
  <list id="types">
    <list id="Circle">
      <string id="kind">struct</string>
      <list id="fields">
        <list id="radius">
          <string id="type">float</string>
        </list>
      </list>
    </list>
    <list id="Everything">
      <string id="kind">struct</string>
      <list id="fields">
        <list id="items">
          <string id="type">sequence(Item)</string>
          <array id="default"/>
        </list>
        <list id="scores">
          <string id="type">map(string, double)</string>
          <list id="default"/>
        </list>
        <list id="table">
          <string id="type">map(s_int8, tuple(char, u_int64))</string>
          <array id="default"/>
        </list>
        <list id="seen">
          <string id="type">set(s_int32)</string>
          <array id="default"/>
        </list>
        <list id="choices">
          <string id="type">sequence(null|float|Item)</string>
        </list>
        <list id="shapes">
          <string id="type">sequence(optional(Shape))</string>
        </list>
        <list id="owner">
          <string id="type">shared(Item)</string>
        </list>
        <list id="watcher">
          <string id="type">weak(Item)</string>
        </list>
        <list id="icon">
          <string id="type">blob</string>
          <blob id="default"></blob>
        </list>
        <list id="bits">
          <string id="type">bitset(3)</string>
          <array id="default" of="bool">0 0 0</array>
        </list>
        <list id="played">
          <string id="type">duration(s_int64, 1, 1000)</string>
          <s_int64 id="default">0</s_int64>
        </list>
        <list id="saved">
          <string id="type">duration(s_int64, 1, 1)</string>
        </list>
      </list>
    </list>
    <list id="Item">
      <string id="kind">struct</string>
      <u_int32 id="version">1</u_int32>
      <u_int32 id="oldest_version">0</u_int32>
      <list id="fields">
        <list id="kind">
          <string id="type">u_int16</string>
          <array id="formerly">
            <string>sort</string>
          </array>
          <u_int16 id="default">0</u_int16>
        </list>
        <list id="name">
          <string id="type">string</string>
          <string id="default"></string>
        </list>
        <list id="marks">
          <string id="type">sequence(s_int64)</string>
          <array id="default"/>
        </list>
        <list id="mood">
          <string id="type">optional(Mood)</string>
          <null id="default"/>
        </list>
        <list id="flags">
          <string id="type">array(bool, 2)</string>
          <array id="default" of="bool">0 0</array>
        </list>
      </list>
    </list>
    <list id="Mood">
      <string id="kind">enum</string>
      <list id="enumerators">
        <list id="calm">
          <s_int64 id="number">0</s_int64>
        </list>
        <list id="angry">
          <s_int64 id="number">1</s_int64>
        </list>
      </list>
    </list>
    <list id="Shape">
      <string id="kind">base</string>
      <list id="alternatives">
        <list id="circle">
          <string id="type">Circle</string>
        </list>
      </list>
    </list>
    <list id="Shop">
      <string id="kind">struct</string>
      <list id="fields">
        <list id="wares">
          <string id="type">sequence(Ware)</string>
          <array id="default"/>
          <string id="key">code</string>
        </list>
        <list id="floor">
          <string id="type">sequence(u_int8)</string>
          <array id="default"/>
          <u_int32 id="grid_width">2</u_int32>
        </list>
        <list id="sign">
          <string id="type">string</string>
          <string id="default"></string>
        </list>
        <list id="cellar">
          <string id="type">optional(Everything)</string>
        </list>
      </list>
    </list>
    <list id="Ware">
      <string id="kind">struct</string>
      <array id="retired">
        <string>weight</string>
      </array>
      <list id="fields">
        <list id="code">
          <string id="type">string</string>
          <bool id="required">1</bool>
        </list>
        <list id="price">
          <string id="type">u_int32</string>
          <array id="formerly">
            <string>cost</string>
          </array>
          <u_int32 id="default">1</u_int32>
          <string id="description">In gold.</string>
          <s_int64 id="minimum">1</s_int64>
          <s_int64 id="maximum">999</s_int64>
        </list>
        <list id="tags">
          <string id="type">sequence(string)</string>
          <array id="default"/>
        </list>
      </list>
    </list>
    <list id="null|float|Item">
      <string id="kind">variant</string>
      <list id="alternatives">
        <list id="null">
          <string id="type">null</string>
        </list>
        <list id="float">
          <string id="type">float</string>
        </list>
        <list id="Item">
          <string id="type">Item</string>
        </list>
      </list>
    </list>
  </list>
</Data>
