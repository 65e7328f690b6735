<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="orbit" tilewidth="16" tileheight="16" tilecount="512" columns="16">
 <image source="orbit_tiles.png" width="256" height="512"/>
 <tile id="425">
  <animation>
   <frame tileid="425" duration="1300"/>
   <frame tileid="426" duration="160"/>
   <frame tileid="427" duration="220"/>
   <frame tileid="426" duration="160"/>
  </animation>
 </tile>
 <tile id="428">
  <animation>
   <frame tileid="428" duration="1700"/>
   <frame tileid="429" duration="140"/>
   <frame tileid="430" duration="180"/>
   <frame tileid="429" duration="140"/>
  </animation>
 </tile>
 <tile id="431">
  <animation>
   <frame tileid="431" duration="2100"/>
   <frame tileid="432" duration="200"/>
   <frame tileid="433" duration="260"/>
   <frame tileid="432" duration="200"/>
  </animation>
 </tile>
 <tile id="444">
  <animation>
   <frame tileid="444" duration="1500"/>
   <frame tileid="445" duration="250"/>
  </animation>
 </tile>
 <tile id="474">
  <animation>
   <frame tileid="474" duration="1500"/>
   <frame tileid="475" duration="250"/>
  </animation>
 </tile>
 <tile id="476">
  <animation>
   <frame tileid="476" duration="1500"/>
   <frame tileid="477" duration="250"/>
  </animation>
 </tile>
 <tile id="480">
  <animation>
   <frame tileid="480" duration="1500"/>
   <frame tileid="481" duration="250"/>
  </animation>
 </tile>
 <tile id="482">
  <animation>
   <frame tileid="482" duration="1500"/>
   <frame tileid="483" duration="250"/>
  </animation>
 </tile>
 <tile id="506">
  <animation>
   <frame tileid="506" duration="1500"/>
   <frame tileid="507" duration="250"/>
  </animation>
 </tile>
</tileset>
