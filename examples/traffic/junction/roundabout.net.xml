<?xml version="1.0" encoding="UTF-8"?>

<net version="1.9" junctionCornerDetail="5" limitTurnSpeed="5.50" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://sumo.dlr.de/xsd/net_file.xsd">

    <location netOffset="300.00,300.00" convBoundary="0.00,0.00,600.00,600.00" origBoundary="-300.00,-300.00,300.00,300.00" projParameter="!"/>

    <edge id=":ring_east_0" function="internal">
        <lane id=":ring_east_0_0" index="0" speed="8.89" length="9.74" shape="325.07,301.60 323.51,301.99 321.80,303.15 319.94,305.08 317.93,307.79"/>
    </edge>
    <edge id=":ring_east_1" function="internal">
        <lane id=":ring_east_1_0" index="0" speed="8.89" length="9.74" shape="317.93,292.21 319.94,294.92 321.80,296.85 323.51,298.01 325.07,298.40"/>
    </edge>
    <edge id=":ring_east_2" function="internal">
        <lane id=":ring_east_2_0" index="0" speed="8.33" length="16.63" shape="317.93,292.21 319.89,296.10 320.55,300.00 319.89,303.90 317.93,307.79"/>
    </edge>
    <edge id=":ring_north_0" function="internal">
        <lane id=":ring_north_0_0" index="0" speed="8.89" length="9.74" shape="298.40,325.07 298.01,323.51 296.85,321.80 294.92,319.94 292.21,317.93"/>
    </edge>
    <edge id=":ring_north_1" function="internal">
        <lane id=":ring_north_1_0" index="0" speed="8.89" length="9.74" shape="307.79,317.93 305.08,319.94 303.15,321.80 301.99,323.51 301.60,325.07"/>
    </edge>
    <edge id=":ring_north_2" function="internal">
        <lane id=":ring_north_2_0" index="0" speed="8.33" length="16.63" shape="307.79,317.93 303.90,319.89 300.00,320.55 296.10,319.89 292.21,317.93"/>
    </edge>
    <edge id=":ring_south_0" function="internal">
        <lane id=":ring_south_0_0" index="0" speed="8.89" length="9.74" shape="301.60,274.93 301.99,276.49 303.15,278.20 305.08,280.06 307.79,282.07"/>
    </edge>
    <edge id=":ring_south_1" function="internal">
        <lane id=":ring_south_1_0" index="0" speed="8.89" length="9.74" shape="292.21,282.07 294.92,280.06 296.85,278.20 298.01,276.49 298.40,274.93"/>
    </edge>
    <edge id=":ring_south_2" function="internal">
        <lane id=":ring_south_2_0" index="0" speed="8.33" length="16.63" shape="292.21,282.07 296.10,280.11 300.00,279.45 303.90,280.11 307.79,282.07"/>
    </edge>
    <edge id=":ring_west_0" function="internal">
        <lane id=":ring_west_0_0" index="0" speed="8.89" length="9.74" shape="282.07,307.79 280.06,305.08 278.20,303.15 276.49,301.99 274.93,301.60"/>
    </edge>
    <edge id=":ring_west_1" function="internal">
        <lane id=":ring_west_1_0" index="0" speed="8.33" length="16.63" shape="282.07,307.79 280.11,303.90 279.45,300.00 280.11,296.10 282.07,292.21"/>
    </edge>
    <edge id=":ring_west_2" function="internal">
        <lane id=":ring_west_2_0" index="0" speed="8.89" length="9.74" shape="274.93,298.40 276.49,298.01 278.20,296.85 280.06,294.92 282.07,292.21"/>
    </edge>

    <edge id="east_in" from="east" to="ring_east" priority="-1">
        <lane id="east_in_0" index="0" speed="13.89" length="274.93" shape="600.00,301.60 325.07,301.60"/>
    </edge>
    <edge id="east_north" from="ring_east" to="ring_north" priority="-1" shape="316.60,306.90 312.70,312.70 306.90,316.60">
        <lane id="east_north_0" index="0" speed="8.33" length="14.61" shape="317.93,307.79 313.85,313.85 307.79,317.93"/>
    </edge>
    <edge id="east_out" from="ring_east" to="east" priority="-1">
        <lane id="east_out_0" index="0" speed="13.89" length="274.93" shape="325.07,298.40 600.00,298.40"/>
    </edge>
    <edge id="north_in" from="north" to="ring_north" priority="-1">
        <lane id="north_in_0" index="0" speed="13.89" length="274.93" shape="298.40,600.00 298.40,325.07"/>
    </edge>
    <edge id="north_out" from="ring_north" to="north" priority="-1">
        <lane id="north_out_0" index="0" speed="13.89" length="274.93" shape="301.60,325.07 301.60,600.00"/>
    </edge>
    <edge id="north_west" from="ring_north" to="ring_west" priority="-1" shape="293.10,316.60 287.30,312.70 283.40,306.90">
        <lane id="north_west_0" index="0" speed="8.33" length="14.61" shape="292.21,317.93 286.15,313.85 282.07,307.79"/>
    </edge>
    <edge id="south_east" from="ring_south" to="ring_east" priority="-1" shape="306.90,283.40 312.70,287.30 316.60,293.10">
        <lane id="south_east_0" index="0" speed="8.33" length="14.61" shape="307.79,282.07 313.85,286.15 317.93,292.21"/>
    </edge>
    <edge id="south_in" from="south" to="ring_south" priority="-1">
        <lane id="south_in_0" index="0" speed="13.89" length="274.93" shape="301.60,0.00 301.60,274.93"/>
    </edge>
    <edge id="south_out" from="ring_south" to="south" priority="-1">
        <lane id="south_out_0" index="0" speed="13.89" length="274.93" shape="298.40,274.93 298.40,0.00"/>
    </edge>
    <edge id="west_in" from="west" to="ring_west" priority="-1">
        <lane id="west_in_0" index="0" speed="13.89" length="274.93" shape="0.00,298.40 274.93,298.40"/>
    </edge>
    <edge id="west_out" from="ring_west" to="west" priority="-1">
        <lane id="west_out_0" index="0" speed="13.89" length="274.93" shape="274.93,301.60 0.00,301.60"/>
    </edge>
    <edge id="west_south" from="ring_west" to="ring_south" priority="-1" shape="283.40,293.10 287.30,287.30 293.10,283.40">
        <lane id="west_south_0" index="0" speed="8.33" length="14.61" shape="282.07,292.21 286.15,286.15 292.21,282.07"/>
    </edge>

    <junction id="east" type="dead_end" x="600.00" y="300.00" incLanes="east_out_0" intLanes="" shape="600.00,300.00 600.00,296.80 600.00,300.00"/>
    <junction id="north" type="dead_end" x="300.00" y="600.00" incLanes="north_out_0" intLanes="" shape="300.00,600.00 303.20,600.00 300.00,600.00"/>
    <junction id="ring_east" type="priority" x="318.00" y="300.00" incLanes="east_in_0 south_east_0" intLanes=":ring_east_0_0 :ring_east_1_0 :ring_east_2_0" shape="325.07,303.20 325.07,296.80 323.48,296.19 322.55,295.43 321.54,294.36 320.44,292.99 319.26,291.31 316.60,293.10 317.89,295.40 318.66,297.70 318.92,300.00 318.66,302.30 317.89,304.60 316.60,306.90 319.26,308.69 320.44,307.01 321.54,305.64 322.55,304.57 323.48,303.81 324.32,303.35">
        <request index="0" response="100" foes="100" cont="0"/>
        <request index="1" response="000" foes="000" cont="0"/>
        <request index="2" response="000" foes="001" cont="0"/>
    </junction>
    <junction id="ring_north" type="priority" x="300.00" y="318.00" incLanes="north_in_0 east_north_0" intLanes=":ring_north_0_0 :ring_north_1_0 :ring_north_2_0" shape="296.80,325.07 303.20,325.07 303.81,323.48 304.57,322.55 305.64,321.54 307.01,320.44 308.69,319.26 306.90,316.60 304.60,317.89 302.30,318.66 300.00,318.92 297.70,318.66 295.40,317.89 293.10,316.60 291.31,319.26 292.99,320.44 294.36,321.54 295.43,322.55 296.19,323.48 296.65,324.32">
        <request index="0" response="100" foes="100" cont="0"/>
        <request index="1" response="000" foes="000" cont="0"/>
        <request index="2" response="000" foes="001" cont="0"/>
    </junction>
    <junction id="ring_south" type="priority" x="300.00" y="282.00" incLanes="south_in_0 west_south_0" intLanes=":ring_south_0_0 :ring_south_1_0 :ring_south_2_0" shape="306.90,283.40 308.69,280.74 307.01,279.56 305.64,278.46 304.57,277.45 303.81,276.52 303.35,275.68 303.20,274.93 296.80,274.93 296.19,276.52 295.43,277.45 294.36,278.46 292.99,279.56 291.31,280.74 293.10,283.40 295.40,282.11 297.70,281.34 300.00,281.08 302.30,281.34 304.60,282.11">
        <request index="0" response="100" foes="100" cont="0"/>
        <request index="1" response="000" foes="000" cont="0"/>
        <request index="2" response="000" foes="001" cont="0"/>
    </junction>
    <junction id="ring_west" type="priority" x="282.00" y="300.00" incLanes="north_west_0 west_in_0" intLanes=":ring_west_0_0 :ring_west_1_0 :ring_west_2_0" shape="280.74,308.69 283.40,306.90 282.11,304.60 281.34,302.30 281.08,300.00 281.34,297.70 282.11,295.40 283.40,293.10 280.74,291.31 279.56,292.99 278.46,294.36 277.45,295.43 276.52,296.19 275.68,296.65 274.93,296.80 274.93,303.20 276.52,303.81 277.45,304.57 278.46,305.64 279.56,307.01">
        <request index="0" response="000" foes="000" cont="0"/>
        <request index="1" response="000" foes="100" cont="0"/>
        <request index="2" response="010" foes="010" cont="0"/>
    </junction>
    <junction id="south" type="dead_end" x="300.00" y="0.00" incLanes="south_out_0" intLanes="" shape="300.00,0.00 296.80,0.00 300.00,0.00"/>
    <junction id="west" type="dead_end" x="0.00" y="300.00" incLanes="west_out_0" intLanes="" shape="0.00,300.00 0.00,303.20 0.00,300.00"/>

    <connection from="east_in" to="east_north" fromLane="0" toLane="0" via=":ring_east_0_0" dir="r" state="m" visibility="9.00"/>
    <connection from="east_north" to="north_out" fromLane="0" toLane="0" via=":ring_north_1_0" dir="r" state="M"/>
    <connection from="east_north" to="north_west" fromLane="0" toLane="0" via=":ring_north_2_0" dir="s" state="M"/>
    <connection from="north_in" to="north_west" fromLane="0" toLane="0" via=":ring_north_0_0" dir="r" state="m" visibility="9.00"/>
    <connection from="north_west" to="west_out" fromLane="0" toLane="0" via=":ring_west_0_0" dir="r" state="M"/>
    <connection from="north_west" to="west_south" fromLane="0" toLane="0" via=":ring_west_1_0" dir="s" state="M"/>
    <connection from="south_east" to="east_out" fromLane="0" toLane="0" via=":ring_east_1_0" dir="r" state="M"/>
    <connection from="south_east" to="east_north" fromLane="0" toLane="0" via=":ring_east_2_0" dir="s" state="M"/>
    <connection from="south_in" to="south_east" fromLane="0" toLane="0" via=":ring_south_0_0" dir="r" state="m" visibility="9.00"/>
    <connection from="west_in" to="west_south" fromLane="0" toLane="0" via=":ring_west_2_0" dir="r" state="m" visibility="9.00"/>
    <connection from="west_south" to="south_out" fromLane="0" toLane="0" via=":ring_south_1_0" dir="r" state="M"/>
    <connection from="west_south" to="south_east" fromLane="0" toLane="0" via=":ring_south_2_0" dir="s" state="M"/>

    <connection from=":ring_east_0" to="east_north" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":ring_east_1" to="east_out" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":ring_east_2" to="east_north" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":ring_north_0" to="north_west" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":ring_north_1" to="north_out" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":ring_north_2" to="north_west" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":ring_south_0" to="south_east" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":ring_south_1" to="south_out" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":ring_south_2" to="south_east" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":ring_west_0" to="west_out" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":ring_west_1" to="west_south" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":ring_west_2" to="west_south" fromLane="0" toLane="0" dir="r" state="M"/>

    <roundabout nodes="ring_east ring_north ring_south ring_west" edges="east_north north_west south_east west_south"/>

</net>
