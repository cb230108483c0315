<?xml version="1.0"?>
<Configuration>
  <Game>
    <StepsPerSecond>20</StepsPerSecond>
    <AutosaveSeconds>30</AutosaveSeconds>
  </Game>
</Configuration>
