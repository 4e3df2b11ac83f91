<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-brinkmanship-game">
    <comment>Brinkmanship game</comment>
    <sub-class-of type="application/json"/>
    <icon name="brink"/>
    <glob pattern="*.brink"/>
    <glob pattern="*.brink.json"/>
  </mime-type>
</mime-info>
