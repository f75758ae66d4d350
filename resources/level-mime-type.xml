<?xml version="1.0" encoding="utf-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-foothold-level">
    <comment>Foothold level or game</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.level.json"/>
    <glob pattern="*.game.json"/>
  </mime-type>
</mime-info>
