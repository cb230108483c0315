<?xml version="1.0"?>
<Data>
  <s_int32>12</s_int32>
</Data>
