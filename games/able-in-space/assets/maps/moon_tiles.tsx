<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="moon" tilewidth="16" tileheight="16" tilecount="448" columns="16">
 <image source="moon_tiles.png" width="256" height="448"/>
 <tile id="198">
  <animation>
   <frame tileid="198" duration="700"/>
   <frame tileid="199" duration="300"/>
   <frame tileid="200" duration="500"/>
   <frame tileid="199" duration="300"/>
  </animation>
 </tile>
 <tile id="201">
  <animation>
   <frame tileid="201" duration="700"/>
   <frame tileid="202" duration="300"/>
   <frame tileid="203" duration="500"/>
   <frame tileid="202" duration="300"/>
  </animation>
 </tile>
 <tile id="204">
  <animation>
   <frame tileid="204" duration="700"/>
   <frame tileid="205" duration="300"/>
   <frame tileid="206" duration="500"/>
   <frame tileid="205" duration="300"/>
  </animation>
 </tile>
 <tile id="238">
  <animation>
   <frame tileid="238" duration="700"/>
   <frame tileid="239" duration="300"/>
   <frame tileid="240" duration="500"/>
   <frame tileid="239" duration="300"/>
  </animation>
 </tile>
</tileset>
