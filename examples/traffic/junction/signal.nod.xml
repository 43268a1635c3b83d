<nodes>
    <node id="west" x="-300" y="0"/>
    <node id="east" x="300" y="0"/>
    <node id="south" x="0" y="-300"/>
    <node id="north" x="0" y="300"/>
    <node id="centre" x="0" y="0" type="traffic_light"/>
</nodes>
