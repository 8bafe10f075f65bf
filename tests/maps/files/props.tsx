<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="8" tileheight="16" tilecount="4" columns="4">
 <properties>
  <property name="theme" value="cellar"/>
 </properties>
 <image source="tiles.png" width="32" height="16"/>
 <tile id="1" type="barrel">
  <properties>
   <property name="burns" type="bool" value="true"/>
   <property name="weight" type="int" value="1"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="8" width="6" height="8"/>
  </objectgroup>
 </tile>
</tileset>
