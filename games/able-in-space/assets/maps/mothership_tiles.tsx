<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="mothership" tilewidth="16" tileheight="16" tilecount="272" columns="16">
 <image source="mothership_tiles.png" width="256" height="272"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="200"/>
   <frame tileid="1" duration="200"/>
   <frame tileid="2" duration="200"/>
   <frame tileid="2" duration="200"/>
  </animation>
 </tile>
 <tile id="3">
  <animation>
   <frame tileid="3" duration="200"/>
   <frame tileid="4" duration="200"/>
   <frame tileid="5" duration="200"/>
   <frame tileid="5" duration="200"/>
  </animation>
 </tile>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="200"/>
   <frame tileid="7" duration="200"/>
   <frame tileid="7" duration="200"/>
   <frame tileid="8" duration="200"/>
  </animation>
 </tile>
 <tile id="9">
  <animation>
   <frame tileid="9" duration="200"/>
   <frame tileid="10" duration="200"/>
   <frame tileid="10" duration="200"/>
   <frame tileid="11" duration="200"/>
  </animation>
 </tile>
 <tile id="12">
  <animation>
   <frame tileid="12" duration="200"/>
   <frame tileid="13" duration="200"/>
   <frame tileid="14" duration="200"/>
   <frame tileid="15" duration="200"/>
  </animation>
 </tile>
 <tile id="16">
  <animation>
   <frame tileid="16" duration="200"/>
   <frame tileid="17" duration="200"/>
   <frame tileid="18" duration="200"/>
   <frame tileid="19" duration="200"/>
  </animation>
 </tile>
 <tile id="20">
  <animation>
   <frame tileid="20" duration="200"/>
   <frame tileid="21" duration="200"/>
   <frame tileid="22" duration="200"/>
   <frame tileid="23" duration="200"/>
  </animation>
 </tile>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="200"/>
   <frame tileid="25" duration="200"/>
   <frame tileid="26" duration="200"/>
   <frame tileid="27" duration="200"/>
  </animation>
 </tile>
 <tile id="38">
  <animation>
   <frame tileid="38" duration="700"/>
   <frame tileid="39" duration="300"/>
   <frame tileid="40" duration="600"/>
   <frame tileid="40" duration="300"/>
  </animation>
 </tile>
 <tile id="41">
  <animation>
   <frame tileid="41" duration="700"/>
   <frame tileid="42" duration="300"/>
   <frame tileid="43" duration="600"/>
   <frame tileid="43" duration="300"/>
  </animation>
 </tile>
 <tile id="44">
  <animation>
   <frame tileid="44" duration="700"/>
   <frame tileid="45" duration="300"/>
   <frame tileid="46" duration="600"/>
   <frame tileid="46" duration="300"/>
  </animation>
 </tile>
 <tile id="47">
  <animation>
   <frame tileid="47" duration="700"/>
   <frame tileid="48" duration="300"/>
   <frame tileid="49" duration="600"/>
   <frame tileid="49" duration="300"/>
  </animation>
 </tile>
 <tile id="53">
  <animation>
   <frame tileid="53" duration="700"/>
   <frame tileid="54" duration="300"/>
   <frame tileid="55" duration="600"/>
   <frame tileid="55" duration="300"/>
  </animation>
 </tile>
 <tile id="60">
  <animation>
   <frame tileid="60" duration="700"/>
   <frame tileid="61" duration="300"/>
   <frame tileid="62" duration="600"/>
   <frame tileid="62" duration="300"/>
  </animation>
 </tile>
 <tile id="65">
  <animation>
   <frame tileid="65" duration="700"/>
   <frame tileid="66" duration="300"/>
   <frame tileid="67" duration="600"/>
   <frame tileid="67" duration="300"/>
  </animation>
 </tile>
 <tile id="72">
  <animation>
   <frame tileid="72" duration="700"/>
   <frame tileid="73" duration="300"/>
   <frame tileid="74" duration="600"/>
   <frame tileid="74" duration="300"/>
  </animation>
 </tile>
 <tile id="77">
  <animation>
   <frame tileid="77" duration="700"/>
   <frame tileid="78" duration="300"/>
   <frame tileid="79" duration="600"/>
   <frame tileid="79" duration="300"/>
  </animation>
 </tile>
 <tile id="84">
  <animation>
   <frame tileid="84" duration="700"/>
   <frame tileid="85" duration="300"/>
   <frame tileid="86" duration="600"/>
   <frame tileid="86" duration="300"/>
  </animation>
 </tile>
 <tile id="89">
  <animation>
   <frame tileid="89" duration="700"/>
   <frame tileid="90" duration="300"/>
   <frame tileid="91" duration="600"/>
   <frame tileid="91" duration="300"/>
  </animation>
 </tile>
 <tile id="96">
  <animation>
   <frame tileid="96" duration="700"/>
   <frame tileid="97" duration="300"/>
   <frame tileid="98" duration="600"/>
   <frame tileid="98" duration="300"/>
  </animation>
 </tile>
 <tile id="102">
  <animation>
   <frame tileid="102" duration="700"/>
   <frame tileid="103" duration="300"/>
   <frame tileid="104" duration="600"/>
   <frame tileid="104" duration="300"/>
  </animation>
 </tile>
 <tile id="105">
  <animation>
   <frame tileid="105" duration="700"/>
   <frame tileid="106" duration="300"/>
   <frame tileid="107" duration="600"/>
   <frame tileid="107" duration="300"/>
  </animation>
 </tile>
 <tile id="108">
  <animation>
   <frame tileid="108" duration="700"/>
   <frame tileid="109" duration="300"/>
   <frame tileid="110" duration="600"/>
   <frame tileid="110" duration="300"/>
  </animation>
 </tile>
 <tile id="111">
  <animation>
   <frame tileid="111" duration="700"/>
   <frame tileid="112" duration="300"/>
   <frame tileid="113" duration="600"/>
   <frame tileid="113" duration="300"/>
  </animation>
 </tile>
 <tile id="199">
  <animation>
   <frame tileid="199" duration="450"/>
   <frame tileid="200" duration="450"/>
   <frame tileid="201" duration="450"/>
   <frame tileid="202" duration="450"/>
  </animation>
 </tile>
 <tile id="203">
  <animation>
   <frame tileid="203" duration="450"/>
   <frame tileid="204" duration="450"/>
   <frame tileid="205" duration="450"/>
   <frame tileid="206" duration="450"/>
  </animation>
 </tile>
 <tile id="211">
  <animation>
   <frame tileid="211" duration="450"/>
   <frame tileid="212" duration="450"/>
   <frame tileid="213" duration="450"/>
   <frame tileid="211" duration="450"/>
  </animation>
 </tile>
 <tile id="214">
  <animation>
   <frame tileid="214" duration="450"/>
   <frame tileid="215" duration="450"/>
   <frame tileid="216" duration="450"/>
   <frame tileid="214" duration="450"/>
  </animation>
 </tile>
 <tile id="217">
  <animation>
   <frame tileid="217" duration="450"/>
   <frame tileid="217" duration="450"/>
   <frame tileid="218" duration="450"/>
   <frame tileid="219" duration="450"/>
  </animation>
 </tile>
 <tile id="220">
  <animation>
   <frame tileid="220" duration="450"/>
   <frame tileid="220" duration="450"/>
   <frame tileid="221" duration="450"/>
   <frame tileid="222" duration="450"/>
  </animation>
 </tile>
 <tile id="237">
  <animation>
   <frame tileid="237" duration="300"/>
   <frame tileid="238" duration="150"/>
   <frame tileid="239" duration="900"/>
   <frame tileid="239" duration="150"/>
  </animation>
 </tile>
 <tile id="245">
  <animation>
   <frame tileid="245" duration="300"/>
   <frame tileid="246" duration="150"/>
   <frame tileid="247" duration="900"/>
   <frame tileid="247" duration="150"/>
  </animation>
 </tile>
</tileset>
