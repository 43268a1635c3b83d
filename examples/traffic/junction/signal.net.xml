<?xml version="1.0" encoding="UTF-8"?>

<net version="1.9" junctionCornerDetail="5" limitTurnSpeed="5.50" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://sumo.dlr.de/xsd/net_file.xsd">

    <location netOffset="300.00,300.00" convBoundary="0.00,0.00,600.00,600.00" origBoundary="-300.00,-300.00,300.00,300.00" projParameter="!"/>

    <edge id=":centre_0" function="internal">
        <lane id=":centre_0_0" index="0" speed="7.33" length="11.73" shape="295.20,310.40 294.85,306.55 293.80,303.80 292.05,302.15 289.60,301.60"/>
    </edge>
    <edge id=":centre_1" function="internal">
        <lane id=":centre_1_0" index="0" speed="13.89" length="21.09" shape="295.20,310.40 295.70,303.63 296.80,298.12 297.90,293.55 298.40,289.60"/>
    </edge>
    <edge id=":centre_2" function="internal">
        <lane id=":centre_2_0" index="0" speed="9.26" length="7.32" shape="298.40,310.40 299.15,305.15 300.19,303.42"/>
    </edge>
    <edge id=":centre_12" function="internal">
        <lane id=":centre_12_0" index="0" speed="9.26" length="12.03" shape="300.19,303.42 301.40,301.40 305.15,299.15 310.40,298.40"/>
    </edge>
    <edge id=":centre_3" function="internal">
        <lane id=":centre_3_0" index="0" speed="7.33" length="11.73" shape="310.40,304.80 306.55,305.15 303.80,306.20 302.15,307.95 301.60,310.40"/>
    </edge>
    <edge id=":centre_4" function="internal">
        <lane id=":centre_4_0" index="0" speed="13.89" length="21.09" shape="310.40,304.80 303.63,304.30 298.12,303.20 293.55,302.10 289.60,301.60"/>
    </edge>
    <edge id=":centre_5" function="internal">
        <lane id=":centre_5_0" index="0" speed="9.26" length="7.32" shape="310.40,301.60 305.15,300.85 303.42,299.81"/>
    </edge>
    <edge id=":centre_13" function="internal">
        <lane id=":centre_13_0" index="0" speed="9.26" length="12.03" shape="303.42,299.81 301.40,298.60 299.15,294.85 298.40,289.60"/>
    </edge>
    <edge id=":centre_6" function="internal">
        <lane id=":centre_6_0" index="0" speed="7.33" length="11.73" shape="304.80,289.60 305.15,293.45 306.20,296.20 307.95,297.85 310.40,298.40"/>
    </edge>
    <edge id=":centre_7" function="internal">
        <lane id=":centre_7_0" index="0" speed="13.89" length="21.09" shape="304.80,289.60 304.30,296.37 303.20,301.88 302.10,306.45 301.60,310.40"/>
    </edge>
    <edge id=":centre_8" function="internal">
        <lane id=":centre_8_0" index="0" speed="9.26" length="7.32" shape="301.60,289.60 300.85,294.85 299.81,296.58"/>
    </edge>
    <edge id=":centre_14" function="internal">
        <lane id=":centre_14_0" index="0" speed="9.26" length="12.03" shape="299.81,296.58 298.60,298.60 294.85,300.85 289.60,301.60"/>
    </edge>
    <edge id=":centre_9" function="internal">
        <lane id=":centre_9_0" index="0" speed="7.33" length="11.73" shape="289.60,295.20 293.45,294.85 296.20,293.80 297.85,292.05 298.40,289.60"/>
    </edge>
    <edge id=":centre_10" function="internal">
        <lane id=":centre_10_0" index="0" speed="13.89" length="21.09" shape="289.60,295.20 296.37,295.70 301.88,296.80 306.45,297.90 310.40,298.40"/>
    </edge>
    <edge id=":centre_11" function="internal">
        <lane id=":centre_11_0" index="0" speed="9.26" length="7.32" shape="289.60,298.40 294.85,299.15 296.58,300.19"/>
    </edge>
    <edge id=":centre_15" function="internal">
        <lane id=":centre_15_0" index="0" speed="9.26" length="12.03" shape="296.58,300.19 298.60,301.40 300.85,305.15 301.60,310.40"/>
    </edge>

    <edge id="east_in" from="east" to="centre" priority="-1">
        <lane id="east_in_0" index="0" speed="13.89" length="289.60" shape="600.00,304.80 310.40,304.80"/>
        <lane id="east_in_1" index="1" speed="13.89" length="289.60" shape="600.00,301.60 310.40,301.60"/>
    </edge>
    <edge id="east_out" from="centre" to="east" priority="-1">
        <lane id="east_out_0" index="0" speed="13.89" length="289.60" shape="310.40,298.40 600.00,298.40"/>
    </edge>
    <edge id="north_in" from="north" to="centre" priority="-1">
        <lane id="north_in_0" index="0" speed="13.89" length="289.60" shape="295.20,600.00 295.20,310.40"/>
        <lane id="north_in_1" index="1" speed="13.89" length="289.60" shape="298.40,600.00 298.40,310.40"/>
    </edge>
    <edge id="north_out" from="centre" to="north" priority="-1">
        <lane id="north_out_0" index="0" speed="13.89" length="289.60" shape="301.60,310.40 301.60,600.00"/>
    </edge>
    <edge id="south_in" from="south" to="centre" priority="-1">
        <lane id="south_in_0" index="0" speed="13.89" length="289.60" shape="304.80,0.00 304.80,289.60"/>
        <lane id="south_in_1" index="1" speed="13.89" length="289.60" shape="301.60,0.00 301.60,289.60"/>
    </edge>
    <edge id="south_out" from="centre" to="south" priority="-1">
        <lane id="south_out_0" index="0" speed="13.89" length="289.60" shape="298.40,289.60 298.40,0.00"/>
    </edge>
    <edge id="west_in" from="west" to="centre" priority="-1">
        <lane id="west_in_0" index="0" speed="13.89" length="289.60" shape="0.00,295.20 289.60,295.20"/>
        <lane id="west_in_1" index="1" speed="13.89" length="289.60" shape="0.00,298.40 289.60,298.40"/>
    </edge>
    <edge id="west_out" from="centre" to="west" priority="-1">
        <lane id="west_out_0" index="0" speed="13.89" length="289.60" shape="289.60,301.60 0.00,301.60"/>
    </edge>

    <tlLogic id="centre" type="static" programID="0" offset="0">
        <phase duration="23" state="GGgrrrGGgrrr"/>
        <phase duration="3"  state="yygrrryygrrr"/>
        <phase duration="6"  state="rrGrrrrrGrrr"/>
        <phase duration="3"  state="rryrrrrryrrr"/>
        <phase duration="23" state="rrrGGgrrrGGg"/>
        <phase duration="3"  state="rrryygrrryyg"/>
        <phase duration="6"  state="rrrrrGrrrrrG"/>
        <phase duration="3"  state="rrrrryrrrrry"/>
    </tlLogic>

    <junction id="centre" type="traffic_light" x="300.00" y="300.00" incLanes="north_in_0 north_in_1 east_in_0 east_in_1 south_in_0 south_in_1 west_in_0 west_in_1" intLanes=":centre_0_0 :centre_1_0 :centre_12_0 :centre_3_0 :centre_4_0 :centre_13_0 :centre_6_0 :centre_7_0 :centre_14_0 :centre_9_0 :centre_10_0 :centre_15_0" shape="293.60,310.40 303.20,310.40 304.00,308.18 305.00,307.40 306.40,306.84 308.20,306.51 310.40,306.40 310.40,296.80 308.18,296.00 307.40,295.00 306.84,293.60 306.51,291.80 306.40,289.60 296.80,289.60 296.00,291.82 295.00,292.60 293.60,293.16 291.80,293.49 289.60,293.60 289.60,303.20 291.82,304.00 292.60,305.00 293.16,306.40 293.49,308.20">
        <request index="0"  response="000000000000" foes="000100010000" cont="0"/>
        <request index="1"  response="100000100000" foes="111100110000" cont="0"/>
        <request index="2"  response="100011100000" foes="110011110000" cont="1"/>
        <request index="3"  response="000010000000" foes="100010000000" cont="0"/>
        <request index="4"  response="000110000111" foes="100110000111" cont="0"/>
        <request index="5"  response="011110000110" foes="011110000110" cont="1"/>
        <request index="6"  response="000000000000" foes="010000000100" cont="0"/>
        <request index="7"  response="100000100000" foes="110000111100" cont="0"/>
        <request index="8"  response="100000100011" foes="110000110011" cont="1"/>
        <request index="9"  response="000000000010" foes="000000100010" cont="0"/>
        <request index="10" response="000111000110" foes="000111100110" cont="0"/>
        <request index="11" response="000110011110" foes="000110011110" cont="1"/>
    </junction>
    <junction id="east" type="dead_end" x="600.00" y="300.00" incLanes="east_out_0" intLanes="" shape="600.00,300.00 600.00,296.80 600.00,300.00"/>
    <junction id="north" type="dead_end" x="300.00" y="600.00" incLanes="north_out_0" intLanes="" shape="300.00,600.00 303.20,600.00 300.00,600.00"/>
    <junction id="south" type="dead_end" x="300.00" y="0.00" incLanes="south_out_0" intLanes="" shape="300.00,0.00 296.80,0.00 300.00,0.00"/>
    <junction id="west" type="dead_end" x="0.00" y="300.00" incLanes="west_out_0" intLanes="" shape="0.00,300.00 0.00,303.20 0.00,300.00"/>

    <junction id=":centre_12_0" type="internal" x="300.19" y="303.42" incLanes=":centre_2_0 south_in_0" intLanes=":centre_4_0 :centre_5_0 :centre_6_0 :centre_7_0 :centre_10_0 :centre_11_0"/>
    <junction id=":centre_13_0" type="internal" x="303.42" y="299.81" incLanes=":centre_5_0 west_in_0" intLanes=":centre_1_0 :centre_2_0 :centre_7_0 :centre_8_0 :centre_9_0 :centre_10_0"/>
    <junction id=":centre_14_0" type="internal" x="299.81" y="296.58" incLanes=":centre_8_0 north_in_0" intLanes=":centre_0_0 :centre_1_0 :centre_4_0 :centre_5_0 :centre_10_0 :centre_11_0"/>
    <junction id=":centre_15_0" type="internal" x="296.58" y="300.19" incLanes=":centre_11_0 east_in_0" intLanes=":centre_1_0 :centre_2_0 :centre_3_0 :centre_4_0 :centre_7_0 :centre_8_0"/>

    <connection from="east_in" to="north_out" fromLane="0" toLane="0" via=":centre_3_0" tl="centre" linkIndex="3" dir="r" state="o"/>
    <connection from="east_in" to="west_out" fromLane="0" toLane="0" via=":centre_4_0" tl="centre" linkIndex="4" dir="s" state="o"/>
    <connection from="east_in" to="south_out" fromLane="1" toLane="0" via=":centre_5_0" tl="centre" linkIndex="5" dir="l" state="o"/>
    <connection from="north_in" to="west_out" fromLane="0" toLane="0" via=":centre_0_0" tl="centre" linkIndex="0" dir="r" state="O"/>
    <connection from="north_in" to="south_out" fromLane="0" toLane="0" via=":centre_1_0" tl="centre" linkIndex="1" dir="s" state="O"/>
    <connection from="north_in" to="east_out" fromLane="1" toLane="0" via=":centre_2_0" tl="centre" linkIndex="2" dir="l" state="o"/>
    <connection from="south_in" to="east_out" fromLane="0" toLane="0" via=":centre_6_0" tl="centre" linkIndex="6" dir="r" state="O"/>
    <connection from="south_in" to="north_out" fromLane="0" toLane="0" via=":centre_7_0" tl="centre" linkIndex="7" dir="s" state="O"/>
    <connection from="south_in" to="west_out" fromLane="1" toLane="0" via=":centre_8_0" tl="centre" linkIndex="8" dir="l" state="o"/>
    <connection from="west_in" to="south_out" fromLane="0" toLane="0" via=":centre_9_0" tl="centre" linkIndex="9" dir="r" state="o"/>
    <connection from="west_in" to="east_out" fromLane="0" toLane="0" via=":centre_10_0" tl="centre" linkIndex="10" dir="s" state="o"/>
    <connection from="west_in" to="north_out" fromLane="1" toLane="0" via=":centre_11_0" tl="centre" linkIndex="11" dir="l" state="o"/>

    <connection from=":centre_0" to="west_out" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":centre_1" to="south_out" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":centre_2" to="east_out" fromLane="0" toLane="0" via=":centre_12_0" dir="l" state="m"/>
    <connection from=":centre_12" to="east_out" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":centre_3" to="north_out" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":centre_4" to="west_out" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":centre_5" to="south_out" fromLane="0" toLane="0" via=":centre_13_0" dir="l" state="m"/>
    <connection from=":centre_13" to="south_out" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":centre_6" to="east_out" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":centre_7" to="north_out" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":centre_8" to="west_out" fromLane="0" toLane="0" via=":centre_14_0" dir="l" state="m"/>
    <connection from=":centre_14" to="west_out" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":centre_9" to="south_out" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":centre_10" to="east_out" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":centre_11" to="north_out" fromLane="0" toLane="0" via=":centre_15_0" dir="l" state="m"/>
    <connection from=":centre_15" to="north_out" fromLane="0" toLane="0" dir="l" state="M"/>

</net>
