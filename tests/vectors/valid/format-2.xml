<?xml version="1.0"?>
<Data cs="a76c797a">
  <array id="moods">
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>angry</string>
  </array>
  <array id="levels">
    <null/>
    <u_int8>0</u_int8>
    <null/>
    <u_int8>1</u_int8>
    <null/>
    <u_int8>2</u_int8>
    <null/>
    <u_int8>3</u_int8>
    <null/>
    <u_int8>4</u_int8>
    <null/>
    <u_int8>5</u_int8>
    <null/>
    <u_int8>6</u_int8>
    <null/>
    <u_int8>7</u_int8>
  </array>
  <array id="tasks">
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Walk</string>
      <bool id="run">1</bool>
    </list>
    <list>
      <string id="$type">Walk</string>
      <bool id="run">0</bool>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
    <list>
      <string id="$type">Idle</string>
    </list>
  </array>
  <list id="pet">
    <u_int32 id="$ref">0</u_int32>
  </list>
  <array id="$shared">
    <string>Rex</string>
  </array>
</Data>
