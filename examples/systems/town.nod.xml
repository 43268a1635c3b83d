<nodes>
    <node id="works" x="0" y="0"/>
    <node id="market" x="400" y="0" type="traffic_light"/>
    <node id="station" x="800" y="0" type="traffic_light"/>
    <node id="depot" x="1200" y="0"/>
    <node id="hill" x="400" y="200"/>
    <node id="river" x="400" y="-200"/>
    <node id="park" x="800" y="200"/>
    <node id="docks" x="800" y="-200"/>
</nodes>
