<?xml version="1.0"?>
<Configuration>
  <Video>
    <!-- In pixels -->
    <Width>1280</Width>
    <Fullscreen>1</Fullscreen>
    <List>("a, b", c)</List>
  </Video>
  <Player>
    <Name enc="hex">012041646120</Name>
  </Player>
</Configuration>
