<?xml version="1.0" encoding="UTF-8"?>

<net version="1.9" junctionCornerDetail="5" limitTurnSpeed="5.50" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://sumo.dlr.de/xsd/net_file.xsd">

    <location netOffset="0.00,200.00" convBoundary="0.00,0.00,1200.00,400.00" origBoundary="0.00,-200.00,1200.00,200.00" projParameter="!"/>

    <edge id=":market_0" function="internal">
        <lane id=":market_0_0" index="0" speed="6.51" length="9.03" shape="398.40,207.20 398.05,204.75 397.00,203.00 395.25,201.95 392.80,201.60"/>
    </edge>
    <edge id=":market_1" function="internal">
        <lane id=":market_1_0" index="0" speed="13.89" length="14.40" shape="398.40,207.20 398.40,192.80"/>
    </edge>
    <edge id=":market_2" function="internal">
        <lane id=":market_2_0" index="0" speed="7.33" length="11.73" shape="398.40,207.20 398.75,203.35 399.80,200.60 401.55,198.95 404.00,198.40"/>
    </edge>
    <edge id=":market_3" function="internal">
        <lane id=":market_3_0" index="0" speed="13.89" length="11.20" shape="404.00,201.60 392.80,201.60"/>
    </edge>
    <edge id=":market_4" function="internal">
        <lane id=":market_4_0" index="0" speed="7.33" length="2.51" shape="404.00,201.60 401.55,201.05"/>
    </edge>
    <edge id=":market_7" function="internal">
        <lane id=":market_7_0" index="0" speed="7.33" length="9.21" shape="401.55,201.05 399.80,199.40 398.75,196.65 398.40,192.80"/>
    </edge>
    <edge id=":market_5" function="internal">
        <lane id=":market_5_0" index="0" speed="6.51" length="9.03" shape="392.80,198.40 395.25,198.05 397.00,197.00 398.05,195.25 398.40,192.80"/>
    </edge>
    <edge id=":market_6" function="internal">
        <lane id=":market_6_0" index="0" speed="13.89" length="11.20" shape="392.80,198.40 404.00,198.40"/>
    </edge>
    <edge id=":station_0" function="internal">
        <lane id=":station_0_0" index="0" speed="6.51" length="9.03" shape="807.20,201.60 804.75,201.95 803.00,203.00 801.95,204.75 801.60,207.20"/>
    </edge>
    <edge id=":station_1" function="internal">
        <lane id=":station_1_0" index="0" speed="13.89" length="11.20" shape="807.20,201.60 796.00,201.60"/>
    </edge>
    <edge id=":station_2" function="internal">
        <lane id=":station_2_0" index="0" speed="6.51" length="9.03" shape="801.60,192.80 801.95,195.25 803.00,197.00 804.75,198.05 807.20,198.40"/>
    </edge>
    <edge id=":station_3" function="internal">
        <lane id=":station_3_0" index="0" speed="13.89" length="14.40" shape="801.60,192.80 801.60,207.20"/>
    </edge>
    <edge id=":station_4" function="internal">
        <lane id=":station_4_0" index="0" speed="7.33" length="11.73" shape="801.60,192.80 801.25,196.65 800.20,199.40 798.45,201.05 796.00,201.60"/>
    </edge>
    <edge id=":station_5" function="internal">
        <lane id=":station_5_0" index="0" speed="13.89" length="11.20" shape="796.00,198.40 807.20,198.40"/>
    </edge>
    <edge id=":station_6" function="internal">
        <lane id=":station_6_0" index="0" speed="7.33" length="2.51" shape="796.00,198.40 798.45,198.95"/>
    </edge>
    <edge id=":station_7" function="internal">
        <lane id=":station_7_0" index="0" speed="7.33" length="9.21" shape="798.45,198.95 800.20,200.60 801.25,203.35 801.60,207.20"/>
    </edge>

    <edge id="east1" from="works" to="market" priority="-1">
        <lane id="east1_0" index="0" speed="13.89" length="392.80" shape="0.00,198.40 392.80,198.40"/>
    </edge>
    <edge id="east2" from="market" to="station" priority="-1">
        <lane id="east2_0" index="0" speed="13.89" length="392.00" shape="404.00,198.40 796.00,198.40"/>
    </edge>
    <edge id="east3" from="station" to="depot" priority="-1">
        <lane id="east3_0" index="0" speed="13.89" length="392.80" shape="807.20,198.40 1200.00,198.40"/>
    </edge>
    <edge id="north1" from="docks" to="station" priority="-1">
        <lane id="north1_0" index="0" speed="13.89" length="192.80" shape="801.60,0.00 801.60,192.80"/>
    </edge>
    <edge id="north2" from="station" to="park" priority="-1">
        <lane id="north2_0" index="0" speed="13.89" length="192.80" shape="801.60,207.20 801.60,400.00"/>
    </edge>
    <edge id="south1" from="hill" to="market" priority="-1">
        <lane id="south1_0" index="0" speed="13.89" length="192.80" shape="398.40,400.00 398.40,207.20"/>
    </edge>
    <edge id="south2" from="market" to="river" priority="-1">
        <lane id="south2_0" index="0" speed="13.89" length="192.80" shape="398.40,192.80 398.40,0.00"/>
    </edge>
    <edge id="west1" from="depot" to="station" priority="-1">
        <lane id="west1_0" index="0" speed="13.89" length="392.80" shape="1200.00,201.60 807.20,201.60"/>
    </edge>
    <edge id="west2" from="station" to="market" priority="-1">
        <lane id="west2_0" index="0" speed="13.89" length="392.00" shape="796.00,201.60 404.00,201.60"/>
    </edge>
    <edge id="west3" from="market" to="works" priority="-1">
        <lane id="west3_0" index="0" speed="13.89" length="392.80" shape="392.80,201.60 0.00,201.60"/>
    </edge>

    <tlLogic id="market" type="static" programID="0" offset="0">
        <phase duration="27" state="rrrGgGG"/>
        <phase duration="3"  state="rrryyyy"/>
        <phase duration="27" state="GGGrrrr"/>
        <phase duration="3"  state="yyyrrrr"/>
    </tlLogic>
    <tlLogic id="station" type="static" programID="0" offset="0">
        <phase duration="27" state="GGrrrGg"/>
        <phase duration="3"  state="yyrrryy"/>
        <phase duration="27" state="rrGGGrr"/>
        <phase duration="3"  state="rryyyrr"/>
    </tlLogic>

    <junction id="depot" type="dead_end" x="1200.00" y="200.00" incLanes="east3_0" intLanes="" shape="1200.00,200.00 1200.00,196.80 1200.00,200.00"/>
    <junction id="docks" type="dead_end" x="800.00" y="0.00" incLanes="" intLanes="" shape="800.00,0.00 803.20,0.00"/>
    <junction id="hill" type="dead_end" x="400.00" y="400.00" incLanes="" intLanes="" shape="400.00,400.00 396.80,400.00"/>
    <junction id="market" type="traffic_light" x="400.00" y="200.00" incLanes="south1_0 west2_0 east1_0" intLanes=":market_0_0 :market_1_0 :market_2_0 :market_3_0 :market_7_0 :market_5_0 :market_6_0" shape="396.80,207.20 400.00,207.20 400.44,204.98 401.00,204.20 401.78,203.64 402.78,203.31 404.00,203.20 404.00,196.80 401.78,196.36 401.00,195.80 400.44,195.02 400.11,194.02 400.00,192.80 396.80,192.80 396.36,195.02 395.80,195.80 395.02,196.36 394.02,196.69 392.80,196.80 392.80,203.20 395.02,203.64 395.80,204.20 396.36,204.98 396.69,205.98">
        <request index="0" response="0001000" foes="0001000" cont="0"/>
        <request index="1" response="1111000" foes="1111000" cont="0"/>
        <request index="2" response="1011000" foes="1011000" cont="0"/>
        <request index="3" response="0000000" foes="0000111" cont="0"/>
        <request index="4" response="1100000" foes="1100110" cont="1"/>
        <request index="5" response="0000000" foes="0010010" cont="0"/>
        <request index="6" response="0000000" foes="0010110" cont="0"/>
    </junction>
    <junction id="park" type="dead_end" x="800.00" y="400.00" incLanes="north2_0" intLanes="" shape="803.20,400.00 800.00,400.00"/>
    <junction id="river" type="dead_end" x="400.00" y="0.00" incLanes="south2_0" intLanes="" shape="396.80,0.00 400.00,0.00"/>
    <junction id="station" type="traffic_light" x="800.00" y="200.00" incLanes="west1_0 north1_0 east2_0" intLanes=":station_0_0 :station_1_0 :station_2_0 :station_3_0 :station_4_0 :station_5_0 :station_7_0" shape="800.00,207.20 803.20,207.20 803.64,204.98 804.20,204.20 804.98,203.64 805.98,203.31 807.20,203.20 807.20,196.80 804.98,196.36 804.20,195.80 803.64,195.02 803.31,194.02 803.20,192.80 800.00,192.80 799.56,195.02 799.00,195.80 798.22,196.36 797.22,196.69 796.00,196.80 796.00,203.20 798.22,203.64 799.00,204.20 799.56,204.98 799.89,205.98">
        <request index="0" response="0000000" foes="1001000" cont="0"/>
        <request index="1" response="0000000" foes="1011000" cont="0"/>
        <request index="2" response="0100000" foes="0100000" cont="0"/>
        <request index="3" response="1100011" foes="1100011" cont="0"/>
        <request index="4" response="1100010" foes="1100010" cont="0"/>
        <request index="5" response="0000000" foes="0011100" cont="0"/>
        <request index="6" response="0000011" foes="0011011" cont="1"/>
    </junction>
    <junction id="works" type="dead_end" x="0.00" y="200.00" incLanes="west3_0" intLanes="" shape="0.00,200.00 0.00,203.20 0.00,200.00"/>

    <junction id=":market_7_0" type="internal" x="401.55" y="201.05" incLanes=":market_4_0 east1_0" intLanes=":market_1_0 :market_2_0 :market_5_0 :market_6_0"/>
    <junction id=":station_7_0" type="internal" x="798.45" y="198.95" incLanes=":station_6_0 west1_0" intLanes=":station_0_0 :station_1_0 :station_3_0 :station_4_0"/>

    <connection from="east1" to="south2" fromLane="0" toLane="0" via=":market_5_0" tl="market" linkIndex="5" dir="r" state="O"/>
    <connection from="east1" to="east2" fromLane="0" toLane="0" via=":market_6_0" tl="market" linkIndex="6" dir="s" state="O"/>
    <connection from="east2" to="east3" fromLane="0" toLane="0" via=":station_5_0" tl="station" linkIndex="5" dir="s" state="O"/>
    <connection from="east2" to="north2" fromLane="0" toLane="0" via=":station_6_0" tl="station" linkIndex="6" dir="l" state="o"/>
    <connection from="north1" to="east3" fromLane="0" toLane="0" via=":station_2_0" tl="station" linkIndex="2" dir="r" state="o"/>
    <connection from="north1" to="north2" fromLane="0" toLane="0" via=":station_3_0" tl="station" linkIndex="3" dir="s" state="o"/>
    <connection from="north1" to="west2" fromLane="0" toLane="0" via=":station_4_0" tl="station" linkIndex="4" dir="l" state="o"/>
    <connection from="south1" to="west3" fromLane="0" toLane="0" via=":market_0_0" tl="market" linkIndex="0" dir="r" state="o"/>
    <connection from="south1" to="south2" fromLane="0" toLane="0" via=":market_1_0" tl="market" linkIndex="1" dir="s" state="o"/>
    <connection from="south1" to="east2" fromLane="0" toLane="0" via=":market_2_0" tl="market" linkIndex="2" dir="l" state="o"/>
    <connection from="west1" to="north2" fromLane="0" toLane="0" via=":station_0_0" tl="station" linkIndex="0" dir="r" state="O"/>
    <connection from="west1" to="west2" fromLane="0" toLane="0" via=":station_1_0" tl="station" linkIndex="1" dir="s" state="O"/>
    <connection from="west2" to="west3" fromLane="0" toLane="0" via=":market_3_0" tl="market" linkIndex="3" dir="s" state="O"/>
    <connection from="west2" to="south2" fromLane="0" toLane="0" via=":market_4_0" tl="market" linkIndex="4" dir="l" state="o"/>

    <connection from=":market_0" to="west3" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":market_1" to="south2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":market_2" to="east2" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":market_3" to="west3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":market_4" to="south2" fromLane="0" toLane="0" via=":market_7_0" dir="l" state="m"/>
    <connection from=":market_7" to="south2" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":market_5" to="south2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":market_6" to="east2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":station_0" to="north2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":station_1" to="west2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":station_2" to="east3" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":station_3" to="north2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":station_4" to="west2" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":station_5" to="east3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":station_6" to="north2" fromLane="0" toLane="0" via=":station_7_0" dir="l" state="m"/>
    <connection from=":station_7" to="north2" fromLane="0" toLane="0" dir="l" state="M"/>

</net>
