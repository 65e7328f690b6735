<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="rock" tilewidth="16" tileheight="16" tilecount="112" columns="16">
 <image source="rock.png" width="256" height="112"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="solid"/>
 <tile id="41" type="solid"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="solid"/>
 <tile id="45" type="solid"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="solid"/>
 <tile id="49" type="solid"/>
 <tile id="50" type="solid"/>
 <tile id="51" type="solid"/>
 <tile id="52" type="solid"/>
 <tile id="53" type="solid"/>
 <tile id="54" type="solid"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="solid"/>
 <tile id="57" type="solid"/>
 <tile id="58" type="solid"/>
 <tile id="59" type="solid"/>
 <tile id="60" type="solid"/>
 <tile id="61" type="solid"/>
 <tile id="62" type="solid"/>
 <tile id="63" type="solid"/>
 <tile id="64" type="oneway"/>
 <tile id="70" type="ladder"/>
 <tile id="71" type="ladder"><properties><property name="oneway" type="bool" value="true"/></properties></tile>
 <tile id="80"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="81"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="82"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="83"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="84"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup></tile>
 <tile id="85"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup></tile>
 <tile id="86"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup></tile>
 <tile id="87"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup></tile>
 <tile id="88"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 0,-8 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="89"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 0,-8 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="90"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 0,-8 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="91"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 0,-8 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="96" type="solid"/>
 <tile id="97" type="solid"/>
 <tile id="98" type="solid"/>
 <tile id="99" type="solid"/>
 <tile id="100" type="solid"/>
 <tile id="101" type="solid"/>
 <tile id="102" type="solid"/>
 <tile id="103" type="solid"/>
 <tile id="104" type="solid"/>
 <tile id="105" type="solid"/>
 <tile id="106" type="solid"/>
 <tile id="107" type="solid"/>
</tileset>
