<?xml version="1.0"?>
<Data>
  <u_int32 id="cairn_schema">1</u_int32>
  <string id="root">Catalogue</string>
  <list id="types">
    <list id="Catalogue">
      <string id="kind">struct</string>
      <list id="fields">
        <list id="items">
          <string id="type">sequence(Item)</string>
          <array id="default"/>
          <string id="key">sign</string>
        </list>
      </list>
    </list>
    <list id="Item">
      <string id="kind">struct</string>
      <list id="fields">
        <list id="sign">
          <string id="type">char</string>
          <bool id="required">1</bool>
          <string id="description">What stands for it on a map.</string>
        </list>
        <list id="name">
          <string id="type">string</string>
          <string id="default"></string>
        </list>
        <list id="worth">
          <string id="type">u_int32</string>
          <u_int32 id="default">0</u_int32>
          <s_int64 id="minimum">0</s_int64>
          <s_int64 id="maximum">10000</s_int64>
        </list>
      </list>
    </list>
  </list>
</Data>
