<?xml version="1.0" encoding="UTF-8"?>

<net version="1.9" junctionCornerDetail="5" limitTurnSpeed="5.50" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://sumo.dlr.de/xsd/net_file.xsd">

    <location netOffset="0.00,70.00" convBoundary="0.00,0.00,2250.00,70.00" origBoundary="0.00,-70.00,2250.00,0.00" projParameter="!"/>

    <edge id=":nose_0" function="internal">
        <lane id=":nose_0_0" index="0" speed="27.77" length="3.09" shape="998.50,61.91 1001.59,62.00"/>
    </edge>
    <edge id=":nose_1" function="internal">
        <lane id=":nose_1_0" index="0" speed="33.33" length="3.09" shape="998.50,65.20 1001.59,65.20"/>
        <lane id=":nose_1_1" index="1" speed="33.33" length="3.09" shape="998.50,68.40 1001.59,68.40"/>
    </edge>
    <edge id=":taper_0" function="internal">
        <lane id=":taper_0_0" index="0" speed="33.33" length="8.00" shape="1246.00,65.20 1254.00,65.20"/>
        <lane id=":taper_0_1" index="1" speed="33.33" length="8.00" shape="1246.00,68.40 1254.00,68.40"/>
    </edge>

    <edge id="downstream" from="taper" to="end" priority="2">
        <lane id="downstream_0" index="0" speed="33.33" length="996.00" shape="1254.00,65.20 2250.00,65.20"/>
        <lane id="downstream_1" index="1" speed="33.33" length="996.00" shape="1254.00,68.40 2250.00,68.40"/>
    </edge>
    <edge id="merge" from="nose" to="taper" priority="2">
        <lane id="merge_0" index="0" speed="33.33" length="244.41" shape="1001.59,62.00 1246.00,62.00"/>
        <lane id="merge_1" index="1" speed="33.33" length="244.41" shape="1001.59,65.20 1246.00,65.20"/>
        <lane id="merge_2" index="2" speed="33.33" length="244.41" shape="1001.59,68.40 1246.00,68.40"/>
    </edge>
    <edge id="ramp" from="slip" to="nose" priority="1" shape="600.00,0.00 900.00,58.00 1000.00,63.60">
        <lane id="ramp_0" index="0" speed="22.22" length="403.91" shape="600.30,-1.57 900.20,56.41 998.50,61.91"/>
    </edge>
    <edge id="upstream" from="start" to="nose" priority="2">
        <lane id="upstream_0" index="0" speed="33.33" length="998.50" shape="0.00,65.20 998.50,65.20"/>
        <lane id="upstream_1" index="1" speed="33.33" length="998.50" shape="0.00,68.40 998.50,68.40"/>
    </edge>

    <junction id="end" type="dead_end" x="2250.00" y="70.00" incLanes="downstream_0 downstream_1" intLanes="" shape="2250.00,63.60 2250.00,70.00"/>
    <junction id="nose" type="priority" x="1000.00" y="70.00" incLanes="ramp_0 upstream_0 upstream_1" intLanes=":nose_0_0 :nose_1_0 :nose_1_1" shape="1001.59,70.00 1001.59,60.40 998.59,60.32 998.41,63.51 998.50,63.60 998.50,70.00">
        <request index="0" response="000" foes="000" cont="0"/>
        <request index="1" response="000" foes="000" cont="0"/>
        <request index="2" response="000" foes="000" cont="0"/>
    </junction>
    <junction id="slip" type="dead_end" x="600.00" y="0.00" incLanes="" intLanes="" shape="600.00,0.00 600.61,-3.14"/>
    <junction id="start" type="dead_end" x="0.00" y="70.00" incLanes="" intLanes="" shape="0.00,70.00 0.00,63.60"/>
    <junction id="taper" type="priority" x="1250.00" y="70.00" incLanes="merge_0 merge_1 merge_2" intLanes=":taper_0_0 :taper_0_1" shape="1254.00,70.00 1254.00,63.60 1250.97,62.77 1249.03,61.23 1247.79,60.64 1246.00,60.40 1246.00,70.00">
        <request index="0" response="00" foes="00" cont="0"/>
        <request index="1" response="00" foes="00" cont="0"/>
    </junction>

    <connection from="merge" to="downstream" fromLane="1" toLane="0" via=":taper_0_0" dir="s" state="M"/>
    <connection from="merge" to="downstream" fromLane="2" toLane="1" via=":taper_0_1" dir="s" state="M"/>
    <connection from="ramp" to="merge" fromLane="0" toLane="0" via=":nose_0_0" dir="s" state="M"/>
    <connection from="upstream" to="merge" fromLane="0" toLane="1" via=":nose_1_0" dir="s" state="M"/>
    <connection from="upstream" to="merge" fromLane="1" toLane="2" via=":nose_1_1" dir="s" state="M"/>

    <connection from=":nose_0" to="merge" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":nose_1" to="merge" fromLane="0" toLane="1" dir="s" state="M"/>
    <connection from=":nose_1" to="merge" fromLane="1" toLane="2" dir="s" state="M"/>
    <connection from=":taper_0" to="downstream" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":taper_0" to="downstream" fromLane="1" toLane="1" dir="s" state="M"/>

</net>
