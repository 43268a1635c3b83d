<nodes>
    <node id="start" x="0" y="0"/>
    <node id="slip" x="600" y="-70"/>
    <node id="nose" x="1000" y="0"/>
    <node id="taper" x="1250" y="0"/>
    <node id="end" x="2250" y="0"/>
</nodes>
