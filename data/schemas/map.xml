<?xml version="1.0"?>
<Data>
  <u_int32 id="cairn_schema">1</u_int32>
  <string id="root">Map</string>
  <list id="types">
    <list id="Map">
      <string id="kind">struct</string>
      <list id="fields">
        <list id="title">
          <string id="type">string</string>
          <string id="default"></string>
        </list>
        <list id="rows">
          <string id="type">sequence(string)</string>
          <array id="default"/>
        </list>
      </list>
    </list>
  </list>
</Data>
