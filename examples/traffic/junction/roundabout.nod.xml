<nodes>
    <node id="west" x="-300" y="0"/>
    <node id="east" x="300" y="0"/>
    <node id="south" x="0" y="-300"/>
    <node id="north" x="0" y="300"/>
    <node id="ring_west" x="-18" y="0"/>
    <node id="ring_east" x="18" y="0"/>
    <node id="ring_south" x="0" y="-18"/>
    <node id="ring_north" x="0" y="18"/>
</nodes>
