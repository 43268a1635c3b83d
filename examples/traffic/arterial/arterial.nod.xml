<!-- Three signals, 300 m apart, on a road from west to east. -->
<nodes>
    <node id="west" x="0" y="0"/>
    <node id="mill" x="300" y="0" type="traffic_light"/>
    <node id="market" x="600" y="0" type="traffic_light"/>
    <node id="park" x="900" y="0" type="traffic_light"/>
    <node id="east" x="1200" y="0"/>
    <node id="mill.north" x="300" y="200"/>
    <node id="mill.south" x="300" y="-200"/>
    <node id="market.north" x="600" y="200"/>
    <node id="market.south" x="600" y="-200"/>
    <node id="park.north" x="900" y="200"/>
    <node id="park.south" x="900" y="-200"/>
</nodes>
