<?xml version="1.0" encoding="UTF-8"?>

<net version="1.9" junctionCornerDetail="5" limitTurnSpeed="5.50" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://sumo.dlr.de/xsd/net_file.xsd">

    <location netOffset="0.00,200.00" convBoundary="0.00,0.00,1200.00,400.00" origBoundary="0.00,-200.00,1200.00,200.00" projParameter="!"/>

    <edge id=":market_0" function="internal">
        <lane id=":market_0_0" index="0" speed="6.51" length="9.03" shape="598.40,210.40 598.05,207.95 597.00,206.20 595.25,205.15 592.80,204.80"/>
    </edge>
    <edge id=":market_1" function="internal">
        <lane id=":market_1_0" index="0" speed="11.11" length="20.80" shape="598.40,210.40 598.40,189.60"/>
    </edge>
    <edge id=":market_2" function="internal">
        <lane id=":market_2_0" index="0" speed="8.67" length="5.56" shape="598.40,210.40 598.95,205.15 599.06,204.89"/>
    </edge>
    <edge id=":market_14" function="internal">
        <lane id=":market_14_0" index="0" speed="8.67" length="11.29" shape="599.06,204.89 600.60,201.40 603.35,199.15 607.20,198.40"/>
    </edge>
    <edge id=":market_3" function="internal">
        <lane id=":market_3_0" index="0" speed="6.51" length="9.03" shape="607.20,204.80 604.75,205.15 603.00,206.20 601.95,207.95 601.60,210.40"/>
    </edge>
    <edge id=":market_4" function="internal">
        <lane id=":market_4_0" index="0" speed="13.89" length="14.40" shape="607.20,204.80 592.80,204.80"/>
        <lane id=":market_4_1" index="1" speed="13.89" length="14.40" shape="607.20,201.60 592.80,201.60"/>
    </edge>
    <edge id=":market_6" function="internal">
        <lane id=":market_6_0" index="0" speed="8.67" length="3.71" shape="607.20,201.60 603.56,200.89"/>
    </edge>
    <edge id=":market_15" function="internal">
        <lane id=":market_15_0" index="0" speed="8.67" length="13.14" shape="603.56,200.89 603.35,200.85 600.60,198.60 598.95,194.85 598.40,189.60"/>
    </edge>
    <edge id=":market_7" function="internal">
        <lane id=":market_7_0" index="0" speed="6.51" length="9.03" shape="601.60,189.60 601.95,192.05 603.00,193.80 604.75,194.85 607.20,195.20"/>
    </edge>
    <edge id=":market_8" function="internal">
        <lane id=":market_8_0" index="0" speed="11.11" length="20.80" shape="601.60,189.60 601.60,210.40"/>
    </edge>
    <edge id=":market_9" function="internal">
        <lane id=":market_9_0" index="0" speed="8.67" length="5.56" shape="601.60,189.60 601.05,194.85 600.94,195.11"/>
    </edge>
    <edge id=":market_16" function="internal">
        <lane id=":market_16_0" index="0" speed="8.67" length="11.29" shape="600.94,195.11 599.40,198.60 596.65,200.85 592.80,201.60"/>
    </edge>
    <edge id=":market_10" function="internal">
        <lane id=":market_10_0" index="0" speed="6.51" length="9.03" shape="592.80,195.20 595.25,194.85 597.00,193.80 598.05,192.05 598.40,189.60"/>
    </edge>
    <edge id=":market_11" function="internal">
        <lane id=":market_11_0" index="0" speed="13.89" length="14.40" shape="592.80,195.20 607.20,195.20"/>
        <lane id=":market_11_1" index="1" speed="13.89" length="14.40" shape="592.80,198.40 607.20,198.40"/>
    </edge>
    <edge id=":market_13" function="internal">
        <lane id=":market_13_0" index="0" speed="8.67" length="3.71" shape="592.80,198.40 596.44,199.11"/>
    </edge>
    <edge id=":market_17" function="internal">
        <lane id=":market_17_0" index="0" speed="8.67" length="13.14" shape="596.44,199.11 596.65,199.15 599.40,201.40 601.05,205.15 601.60,210.40"/>
    </edge>
    <edge id=":mill_0" function="internal">
        <lane id=":mill_0_0" index="0" speed="6.51" length="9.03" shape="298.40,210.40 298.05,207.95 297.00,206.20 295.25,205.15 292.80,204.80"/>
    </edge>
    <edge id=":mill_1" function="internal">
        <lane id=":mill_1_0" index="0" speed="11.11" length="20.80" shape="298.40,210.40 298.40,189.60"/>
    </edge>
    <edge id=":mill_2" function="internal">
        <lane id=":mill_2_0" index="0" speed="8.67" length="5.56" shape="298.40,210.40 298.95,205.15 299.06,204.89"/>
    </edge>
    <edge id=":mill_14" function="internal">
        <lane id=":mill_14_0" index="0" speed="8.67" length="11.29" shape="299.06,204.89 300.60,201.40 303.35,199.15 307.20,198.40"/>
    </edge>
    <edge id=":mill_3" function="internal">
        <lane id=":mill_3_0" index="0" speed="6.51" length="9.03" shape="307.20,204.80 304.75,205.15 303.00,206.20 301.95,207.95 301.60,210.40"/>
    </edge>
    <edge id=":mill_4" function="internal">
        <lane id=":mill_4_0" index="0" speed="13.89" length="14.40" shape="307.20,204.80 292.80,204.80"/>
        <lane id=":mill_4_1" index="1" speed="13.89" length="14.40" shape="307.20,201.60 292.80,201.60"/>
    </edge>
    <edge id=":mill_6" function="internal">
        <lane id=":mill_6_0" index="0" speed="8.67" length="3.71" shape="307.20,201.60 303.56,200.89"/>
    </edge>
    <edge id=":mill_15" function="internal">
        <lane id=":mill_15_0" index="0" speed="8.67" length="13.14" shape="303.56,200.89 303.35,200.85 300.60,198.60 298.95,194.85 298.40,189.60"/>
    </edge>
    <edge id=":mill_7" function="internal">
        <lane id=":mill_7_0" index="0" speed="6.51" length="9.03" shape="301.60,189.60 301.95,192.05 303.00,193.80 304.75,194.85 307.20,195.20"/>
    </edge>
    <edge id=":mill_8" function="internal">
        <lane id=":mill_8_0" index="0" speed="11.11" length="20.80" shape="301.60,189.60 301.60,210.40"/>
    </edge>
    <edge id=":mill_9" function="internal">
        <lane id=":mill_9_0" index="0" speed="8.67" length="5.56" shape="301.60,189.60 301.05,194.85 300.94,195.11"/>
    </edge>
    <edge id=":mill_16" function="internal">
        <lane id=":mill_16_0" index="0" speed="8.67" length="11.29" shape="300.94,195.11 299.40,198.60 296.65,200.85 292.80,201.60"/>
    </edge>
    <edge id=":mill_10" function="internal">
        <lane id=":mill_10_0" index="0" speed="6.51" length="9.03" shape="292.80,195.20 295.25,194.85 297.00,193.80 298.05,192.05 298.40,189.60"/>
    </edge>
    <edge id=":mill_11" function="internal">
        <lane id=":mill_11_0" index="0" speed="13.89" length="14.40" shape="292.80,195.20 307.20,195.20"/>
        <lane id=":mill_11_1" index="1" speed="13.89" length="14.40" shape="292.80,198.40 307.20,198.40"/>
    </edge>
    <edge id=":mill_13" function="internal">
        <lane id=":mill_13_0" index="0" speed="8.67" length="3.71" shape="292.80,198.40 296.44,199.11"/>
    </edge>
    <edge id=":mill_17" function="internal">
        <lane id=":mill_17_0" index="0" speed="8.67" length="13.14" shape="296.44,199.11 296.65,199.15 299.40,201.40 301.05,205.15 301.60,210.40"/>
    </edge>
    <edge id=":park_0" function="internal">
        <lane id=":park_0_0" index="0" speed="6.51" length="9.03" shape="898.40,210.40 898.05,207.95 897.00,206.20 895.25,205.15 892.80,204.80"/>
    </edge>
    <edge id=":park_1" function="internal">
        <lane id=":park_1_0" index="0" speed="11.11" length="20.80" shape="898.40,210.40 898.40,189.60"/>
    </edge>
    <edge id=":park_2" function="internal">
        <lane id=":park_2_0" index="0" speed="8.67" length="5.56" shape="898.40,210.40 898.95,205.15 899.06,204.89"/>
    </edge>
    <edge id=":park_14" function="internal">
        <lane id=":park_14_0" index="0" speed="8.67" length="11.29" shape="899.06,204.89 900.60,201.40 903.35,199.15 907.20,198.40"/>
    </edge>
    <edge id=":park_3" function="internal">
        <lane id=":park_3_0" index="0" speed="6.51" length="9.03" shape="907.20,204.80 904.75,205.15 903.00,206.20 901.95,207.95 901.60,210.40"/>
    </edge>
    <edge id=":park_4" function="internal">
        <lane id=":park_4_0" index="0" speed="13.89" length="14.40" shape="907.20,204.80 892.80,204.80"/>
        <lane id=":park_4_1" index="1" speed="13.89" length="14.40" shape="907.20,201.60 892.80,201.60"/>
    </edge>
    <edge id=":park_6" function="internal">
        <lane id=":park_6_0" index="0" speed="8.67" length="3.71" shape="907.20,201.60 903.56,200.89"/>
    </edge>
    <edge id=":park_15" function="internal">
        <lane id=":park_15_0" index="0" speed="8.67" length="13.14" shape="903.56,200.89 903.35,200.85 900.60,198.60 898.95,194.85 898.40,189.60"/>
    </edge>
    <edge id=":park_7" function="internal">
        <lane id=":park_7_0" index="0" speed="6.51" length="9.03" shape="901.60,189.60 901.95,192.05 903.00,193.80 904.75,194.85 907.20,195.20"/>
    </edge>
    <edge id=":park_8" function="internal">
        <lane id=":park_8_0" index="0" speed="11.11" length="20.80" shape="901.60,189.60 901.60,210.40"/>
    </edge>
    <edge id=":park_9" function="internal">
        <lane id=":park_9_0" index="0" speed="8.67" length="5.56" shape="901.60,189.60 901.05,194.85 900.94,195.11"/>
    </edge>
    <edge id=":park_16" function="internal">
        <lane id=":park_16_0" index="0" speed="8.67" length="11.29" shape="900.94,195.11 899.40,198.60 896.65,200.85 892.80,201.60"/>
    </edge>
    <edge id=":park_10" function="internal">
        <lane id=":park_10_0" index="0" speed="6.51" length="9.03" shape="892.80,195.20 895.25,194.85 897.00,193.80 898.05,192.05 898.40,189.60"/>
    </edge>
    <edge id=":park_11" function="internal">
        <lane id=":park_11_0" index="0" speed="13.89" length="14.40" shape="892.80,195.20 907.20,195.20"/>
        <lane id=":park_11_1" index="1" speed="13.89" length="14.40" shape="892.80,198.40 907.20,198.40"/>
    </edge>
    <edge id=":park_13" function="internal">
        <lane id=":park_13_0" index="0" speed="8.67" length="3.71" shape="892.80,198.40 896.44,199.11"/>
    </edge>
    <edge id=":park_17" function="internal">
        <lane id=":park_17_0" index="0" speed="8.67" length="13.14" shape="896.44,199.11 896.65,199.15 899.40,201.40 901.05,205.15 901.60,210.40"/>
    </edge>

    <edge id="east-park" from="east" to="park" priority="2">
        <lane id="east-park_0" index="0" speed="13.89" length="292.80" shape="1200.00,204.80 907.20,204.80"/>
        <lane id="east-park_1" index="1" speed="13.89" length="292.80" shape="1200.00,201.60 907.20,201.60"/>
    </edge>
    <edge id="market-mill" from="market" to="mill" priority="2">
        <lane id="market-mill_0" index="0" speed="13.89" length="285.60" shape="592.80,204.80 307.20,204.80"/>
        <lane id="market-mill_1" index="1" speed="13.89" length="285.60" shape="592.80,201.60 307.20,201.60"/>
    </edge>
    <edge id="market-park" from="market" to="park" priority="2">
        <lane id="market-park_0" index="0" speed="13.89" length="285.60" shape="607.20,195.20 892.80,195.20"/>
        <lane id="market-park_1" index="1" speed="13.89" length="285.60" shape="607.20,198.40 892.80,198.40"/>
    </edge>
    <edge id="market.north.in" from="market.north" to="market" priority="1">
        <lane id="market.north.in_0" index="0" speed="11.11" length="189.60" shape="598.40,400.00 598.40,210.40"/>
    </edge>
    <edge id="market.north.out" from="market" to="market.north" priority="1">
        <lane id="market.north.out_0" index="0" speed="11.11" length="189.60" shape="601.60,210.40 601.60,400.00"/>
    </edge>
    <edge id="market.south.in" from="market.south" to="market" priority="1">
        <lane id="market.south.in_0" index="0" speed="11.11" length="189.60" shape="601.60,0.00 601.60,189.60"/>
    </edge>
    <edge id="market.south.out" from="market" to="market.south" priority="1">
        <lane id="market.south.out_0" index="0" speed="11.11" length="189.60" shape="598.40,189.60 598.40,0.00"/>
    </edge>
    <edge id="mill-market" from="mill" to="market" priority="2">
        <lane id="mill-market_0" index="0" speed="13.89" length="285.60" shape="307.20,195.20 592.80,195.20"/>
        <lane id="mill-market_1" index="1" speed="13.89" length="285.60" shape="307.20,198.40 592.80,198.40"/>
    </edge>
    <edge id="mill-west" from="mill" to="west" priority="2">
        <lane id="mill-west_0" index="0" speed="13.89" length="292.80" shape="292.80,204.80 0.00,204.80"/>
        <lane id="mill-west_1" index="1" speed="13.89" length="292.80" shape="292.80,201.60 0.00,201.60"/>
    </edge>
    <edge id="mill.north.in" from="mill.north" to="mill" priority="1">
        <lane id="mill.north.in_0" index="0" speed="11.11" length="189.60" shape="298.40,400.00 298.40,210.40"/>
    </edge>
    <edge id="mill.north.out" from="mill" to="mill.north" priority="1">
        <lane id="mill.north.out_0" index="0" speed="11.11" length="189.60" shape="301.60,210.40 301.60,400.00"/>
    </edge>
    <edge id="mill.south.in" from="mill.south" to="mill" priority="1">
        <lane id="mill.south.in_0" index="0" speed="11.11" length="189.60" shape="301.60,0.00 301.60,189.60"/>
    </edge>
    <edge id="mill.south.out" from="mill" to="mill.south" priority="1">
        <lane id="mill.south.out_0" index="0" speed="11.11" length="189.60" shape="298.40,189.60 298.40,0.00"/>
    </edge>
    <edge id="park-east" from="park" to="east" priority="2">
        <lane id="park-east_0" index="0" speed="13.89" length="292.80" shape="907.20,195.20 1200.00,195.20"/>
        <lane id="park-east_1" index="1" speed="13.89" length="292.80" shape="907.20,198.40 1200.00,198.40"/>
    </edge>
    <edge id="park-market" from="park" to="market" priority="2">
        <lane id="park-market_0" index="0" speed="13.89" length="285.60" shape="892.80,204.80 607.20,204.80"/>
        <lane id="park-market_1" index="1" speed="13.89" length="285.60" shape="892.80,201.60 607.20,201.60"/>
    </edge>
    <edge id="park.north.in" from="park.north" to="park" priority="1">
        <lane id="park.north.in_0" index="0" speed="11.11" length="189.60" shape="898.40,400.00 898.40,210.40"/>
    </edge>
    <edge id="park.north.out" from="park" to="park.north" priority="1">
        <lane id="park.north.out_0" index="0" speed="11.11" length="189.60" shape="901.60,210.40 901.60,400.00"/>
    </edge>
    <edge id="park.south.in" from="park.south" to="park" priority="1">
        <lane id="park.south.in_0" index="0" speed="11.11" length="189.60" shape="901.60,0.00 901.60,189.60"/>
    </edge>
    <edge id="park.south.out" from="park" to="park.south" priority="1">
        <lane id="park.south.out_0" index="0" speed="11.11" length="189.60" shape="898.40,189.60 898.40,0.00"/>
    </edge>
    <edge id="west-mill" from="west" to="mill" priority="2">
        <lane id="west-mill_0" index="0" speed="13.89" length="292.80" shape="0.00,195.20 292.80,195.20"/>
        <lane id="west-mill_1" index="1" speed="13.89" length="292.80" shape="0.00,198.40 292.80,198.40"/>
    </edge>

    <tlLogic id="market" type="static" programID="0" offset="0">
        <phase duration="27" state="rrrGGGgrrrGGGg"/>
        <phase duration="3"  state="rrryyyyrrryyyy"/>
        <phase duration="27" state="GGgrrrrGGgrrrr"/>
        <phase duration="3"  state="yyyrrrryyyrrrr"/>
    </tlLogic>
    <tlLogic id="mill" type="static" programID="0" offset="0">
        <phase duration="27" state="rrrGGGgrrrGGGg"/>
        <phase duration="3"  state="rrryyyyrrryyyy"/>
        <phase duration="27" state="GGgrrrrGGgrrrr"/>
        <phase duration="3"  state="yyyrrrryyyrrrr"/>
    </tlLogic>
    <tlLogic id="park" type="static" programID="0" offset="0">
        <phase duration="27" state="rrrGGGgrrrGGGg"/>
        <phase duration="3"  state="rrryyyyrrryyyy"/>
        <phase duration="27" state="GGgrrrrGGgrrrr"/>
        <phase duration="3"  state="yyyrrrryyyrrrr"/>
    </tlLogic>

    <junction id="east" type="dead_end" x="1200.00" y="200.00" incLanes="park-east_0 park-east_1" intLanes="" shape="1200.00,200.00 1200.00,193.60 1200.00,200.00"/>
    <junction id="market" type="traffic_light" x="600.00" y="200.00" incLanes="market.north.in_0 park-market_0 park-market_1 market.south.in_0 mill-market_0 mill-market_1" intLanes=":market_0_0 :market_1_0 :market_14_0 :market_3_0 :market_4_0 :market_4_1 :market_15_0 :market_7_0 :market_8_0 :market_16_0 :market_10_0 :market_11_0 :market_11_1 :market_17_0" shape="596.80,210.40 603.20,210.40 603.64,208.18 604.20,207.40 604.98,206.84 605.98,206.51 607.20,206.40 607.20,193.60 604.98,193.16 604.20,192.60 603.64,191.82 603.31,190.82 603.20,189.60 596.80,189.60 596.36,191.82 595.80,192.60 595.02,193.16 594.02,193.49 592.80,193.60 592.80,206.40 595.02,206.84 595.80,207.40 596.36,208.18 596.69,209.18">
        <request index="0"  response="00000000110000" foes="00000000110000" cont="0"/>
        <request index="1"  response="11110001110000" foes="11111001110000" cont="0"/>
        <request index="2"  response="11100101110000" foes="11100101110000" cont="1"/>
        <request index="3"  response="00000000000000" foes="10000100000000" cont="0"/>
        <request index="4"  response="00001000000100" foes="10001100000111" cont="0"/>
        <request index="5"  response="00001000000100" foes="10001100000111" cont="0"/>
        <request index="6"  response="01111000000100" foes="01111100000110" cont="1"/>
        <request index="7"  response="01100000000000" foes="01100000000000" cont="0"/>
        <request index="8"  response="11100001111000" foes="11100001111100" cont="0"/>
        <request index="9"  response="11100001110010" foes="11100001110010" cont="1"/>
        <request index="10" response="00000000000000" foes="00000001000010" cont="0"/>
        <request index="11" response="00001000000100" foes="00001111000110" cont="0"/>
        <request index="12" response="00001000000100" foes="00001111000110" cont="0"/>
        <request index="13" response="00001000111100" foes="00001100111110" cont="1"/>
    </junction>
    <junction id="market.north" type="dead_end" x="600.00" y="400.00" incLanes="market.north.out_0" intLanes="" shape="600.00,400.00 603.20,400.00 600.00,400.00"/>
    <junction id="market.south" type="dead_end" x="600.00" y="0.00" incLanes="market.south.out_0" intLanes="" shape="600.00,0.00 596.80,0.00 600.00,0.00"/>
    <junction id="mill" type="traffic_light" x="300.00" y="200.00" incLanes="mill.north.in_0 market-mill_0 market-mill_1 mill.south.in_0 west-mill_0 west-mill_1" intLanes=":mill_0_0 :mill_1_0 :mill_14_0 :mill_3_0 :mill_4_0 :mill_4_1 :mill_15_0 :mill_7_0 :mill_8_0 :mill_16_0 :mill_10_0 :mill_11_0 :mill_11_1 :mill_17_0" shape="296.80,210.40 303.20,210.40 303.64,208.18 304.20,207.40 304.98,206.84 305.98,206.51 307.20,206.40 307.20,193.60 304.98,193.16 304.20,192.60 303.64,191.82 303.31,190.82 303.20,189.60 296.80,189.60 296.36,191.82 295.80,192.60 295.02,193.16 294.02,193.49 292.80,193.60 292.80,206.40 295.02,206.84 295.80,207.40 296.36,208.18 296.69,209.18">
        <request index="0"  response="00000000110000" foes="00000000110000" cont="0"/>
        <request index="1"  response="11110001110000" foes="11111001110000" cont="0"/>
        <request index="2"  response="11100101110000" foes="11100101110000" cont="1"/>
        <request index="3"  response="00000000000000" foes="10000100000000" cont="0"/>
        <request index="4"  response="00001000000100" foes="10001100000111" cont="0"/>
        <request index="5"  response="00001000000100" foes="10001100000111" cont="0"/>
        <request index="6"  response="01111000000100" foes="01111100000110" cont="1"/>
        <request index="7"  response="01100000000000" foes="01100000000000" cont="0"/>
        <request index="8"  response="11100001111000" foes="11100001111100" cont="0"/>
        <request index="9"  response="11100001110010" foes="11100001110010" cont="1"/>
        <request index="10" response="00000000000000" foes="00000001000010" cont="0"/>
        <request index="11" response="00001000000100" foes="00001111000110" cont="0"/>
        <request index="12" response="00001000000100" foes="00001111000110" cont="0"/>
        <request index="13" response="00001000111100" foes="00001100111110" cont="1"/>
    </junction>
    <junction id="mill.north" type="dead_end" x="300.00" y="400.00" incLanes="mill.north.out_0" intLanes="" shape="300.00,400.00 303.20,400.00 300.00,400.00"/>
    <junction id="mill.south" type="dead_end" x="300.00" y="0.00" incLanes="mill.south.out_0" intLanes="" shape="300.00,0.00 296.80,0.00 300.00,0.00"/>
    <junction id="park" type="traffic_light" x="900.00" y="200.00" incLanes="park.north.in_0 east-park_0 east-park_1 park.south.in_0 market-park_0 market-park_1" intLanes=":park_0_0 :park_1_0 :park_14_0 :park_3_0 :park_4_0 :park_4_1 :park_15_0 :park_7_0 :park_8_0 :park_16_0 :park_10_0 :park_11_0 :park_11_1 :park_17_0" shape="896.80,210.40 903.20,210.40 903.64,208.18 904.20,207.40 904.98,206.84 905.98,206.51 907.20,206.40 907.20,193.60 904.98,193.16 904.20,192.60 903.64,191.82 903.31,190.82 903.20,189.60 896.80,189.60 896.36,191.82 895.80,192.60 895.02,193.16 894.02,193.49 892.80,193.60 892.80,206.40 895.02,206.84 895.80,207.40 896.36,208.18 896.69,209.18">
        <request index="0"  response="00000000110000" foes="00000000110000" cont="0"/>
        <request index="1"  response="11110001110000" foes="11111001110000" cont="0"/>
        <request index="2"  response="11100101110000" foes="11100101110000" cont="1"/>
        <request index="3"  response="00000000000000" foes="10000100000000" cont="0"/>
        <request index="4"  response="00001000000100" foes="10001100000111" cont="0"/>
        <request index="5"  response="00001000000100" foes="10001100000111" cont="0"/>
        <request index="6"  response="01111000000100" foes="01111100000110" cont="1"/>
        <request index="7"  response="01100000000000" foes="01100000000000" cont="0"/>
        <request index="8"  response="11100001111000" foes="11100001111100" cont="0"/>
        <request index="9"  response="11100001110010" foes="11100001110010" cont="1"/>
        <request index="10" response="00000000000000" foes="00000001000010" cont="0"/>
        <request index="11" response="00001000000100" foes="00001111000110" cont="0"/>
        <request index="12" response="00001000000100" foes="00001111000110" cont="0"/>
        <request index="13" response="00001000111100" foes="00001100111110" cont="1"/>
    </junction>
    <junction id="park.north" type="dead_end" x="900.00" y="400.00" incLanes="park.north.out_0" intLanes="" shape="900.00,400.00 903.20,400.00 900.00,400.00"/>
    <junction id="park.south" type="dead_end" x="900.00" y="0.00" incLanes="park.south.out_0" intLanes="" shape="900.00,0.00 896.80,0.00 900.00,0.00"/>
    <junction id="west" type="dead_end" x="0.00" y="200.00" incLanes="mill-west_0 mill-west_1" intLanes="" shape="0.00,200.00 0.00,206.40 0.00,200.00"/>

    <junction id=":market_14_0" type="internal" x="599.06" y="204.89" incLanes=":market_2_0 market.south.in_0" intLanes=":market_4_0 :market_4_1 :market_6_0 :market_7_0 :market_8_0 :market_11_0 :market_11_1 :market_13_0"/>
    <junction id=":market_15_0" type="internal" x="603.56" y="200.89" incLanes=":market_6_0 mill-market_0 mill-market_1" intLanes=":market_1_0 :market_2_0 :market_8_0 :market_9_0 :market_10_0 :market_11_0 :market_11_1"/>
    <junction id=":market_16_0" type="internal" x="600.94" y="195.11" incLanes=":market_9_0 market.north.in_0" intLanes=":market_0_0 :market_1_0 :market_4_0 :market_4_1 :market_6_0 :market_11_0 :market_11_1 :market_13_0"/>
    <junction id=":market_17_0" type="internal" x="596.44" y="199.11" incLanes=":market_13_0 park-market_0 park-market_1" intLanes=":market_1_0 :market_2_0 :market_3_0 :market_4_0 :market_4_1 :market_8_0 :market_9_0"/>
    <junction id=":mill_14_0" type="internal" x="299.06" y="204.89" incLanes=":mill_2_0 mill.south.in_0" intLanes=":mill_4_0 :mill_4_1 :mill_6_0 :mill_7_0 :mill_8_0 :mill_11_0 :mill_11_1 :mill_13_0"/>
    <junction id=":mill_15_0" type="internal" x="303.56" y="200.89" incLanes=":mill_6_0 west-mill_0 west-mill_1" intLanes=":mill_1_0 :mill_2_0 :mill_8_0 :mill_9_0 :mill_10_0 :mill_11_0 :mill_11_1"/>
    <junction id=":mill_16_0" type="internal" x="300.94" y="195.11" incLanes=":mill_9_0 mill.north.in_0" intLanes=":mill_0_0 :mill_1_0 :mill_4_0 :mill_4_1 :mill_6_0 :mill_11_0 :mill_11_1 :mill_13_0"/>
    <junction id=":mill_17_0" type="internal" x="296.44" y="199.11" incLanes=":mill_13_0 market-mill_0 market-mill_1" intLanes=":mill_1_0 :mill_2_0 :mill_3_0 :mill_4_0 :mill_4_1 :mill_8_0 :mill_9_0"/>
    <junction id=":park_14_0" type="internal" x="899.06" y="204.89" incLanes=":park_2_0 park.south.in_0" intLanes=":park_4_0 :park_4_1 :park_6_0 :park_7_0 :park_8_0 :park_11_0 :park_11_1 :park_13_0"/>
    <junction id=":park_15_0" type="internal" x="903.56" y="200.89" incLanes=":park_6_0 market-park_0 market-park_1" intLanes=":park_1_0 :park_2_0 :park_8_0 :park_9_0 :park_10_0 :park_11_0 :park_11_1"/>
    <junction id=":park_16_0" type="internal" x="900.94" y="195.11" incLanes=":park_9_0 park.north.in_0" intLanes=":park_0_0 :park_1_0 :park_4_0 :park_4_1 :park_6_0 :park_11_0 :park_11_1 :park_13_0"/>
    <junction id=":park_17_0" type="internal" x="896.44" y="199.11" incLanes=":park_13_0 east-park_0 east-park_1" intLanes=":park_1_0 :park_2_0 :park_3_0 :park_4_0 :park_4_1 :park_8_0 :park_9_0"/>

    <connection from="east-park" to="park.north.out" fromLane="0" toLane="0" via=":park_3_0" tl="park" linkIndex="3" dir="r" state="O"/>
    <connection from="east-park" to="park-market" fromLane="0" toLane="0" via=":park_4_0" tl="park" linkIndex="4" dir="s" state="O"/>
    <connection from="east-park" to="park-market" fromLane="1" toLane="1" via=":park_4_1" tl="park" linkIndex="5" dir="s" state="O"/>
    <connection from="east-park" to="park.south.out" fromLane="1" toLane="0" via=":park_6_0" tl="park" linkIndex="6" dir="l" state="o"/>
    <connection from="market-mill" to="mill.north.out" fromLane="0" toLane="0" via=":mill_3_0" tl="mill" linkIndex="3" dir="r" state="O"/>
    <connection from="market-mill" to="mill-west" fromLane="0" toLane="0" via=":mill_4_0" tl="mill" linkIndex="4" dir="s" state="O"/>
    <connection from="market-mill" to="mill-west" fromLane="1" toLane="1" via=":mill_4_1" tl="mill" linkIndex="5" dir="s" state="O"/>
    <connection from="market-mill" to="mill.south.out" fromLane="1" toLane="0" via=":mill_6_0" tl="mill" linkIndex="6" dir="l" state="o"/>
    <connection from="market-park" to="park.south.out" fromLane="0" toLane="0" via=":park_10_0" tl="park" linkIndex="10" dir="r" state="O"/>
    <connection from="market-park" to="park-east" fromLane="0" toLane="0" via=":park_11_0" tl="park" linkIndex="11" dir="s" state="O"/>
    <connection from="market-park" to="park-east" fromLane="1" toLane="1" via=":park_11_1" tl="park" linkIndex="12" dir="s" state="O"/>
    <connection from="market-park" to="park.north.out" fromLane="1" toLane="0" via=":park_13_0" tl="park" linkIndex="13" dir="l" state="o"/>
    <connection from="market.north.in" to="market-mill" fromLane="0" toLane="0" via=":market_0_0" tl="market" linkIndex="0" dir="r" state="o"/>
    <connection from="market.north.in" to="market.south.out" fromLane="0" toLane="0" via=":market_1_0" tl="market" linkIndex="1" dir="s" state="o"/>
    <connection from="market.north.in" to="market-park" fromLane="0" toLane="1" via=":market_2_0" tl="market" linkIndex="2" dir="l" state="o"/>
    <connection from="market.south.in" to="market-park" fromLane="0" toLane="0" via=":market_7_0" tl="market" linkIndex="7" dir="r" state="o"/>
    <connection from="market.south.in" to="market.north.out" fromLane="0" toLane="0" via=":market_8_0" tl="market" linkIndex="8" dir="s" state="o"/>
    <connection from="market.south.in" to="market-mill" fromLane="0" toLane="1" via=":market_9_0" tl="market" linkIndex="9" dir="l" state="o"/>
    <connection from="mill-market" to="market.south.out" fromLane="0" toLane="0" via=":market_10_0" tl="market" linkIndex="10" dir="r" state="O"/>
    <connection from="mill-market" to="market-park" fromLane="0" toLane="0" via=":market_11_0" tl="market" linkIndex="11" dir="s" state="O"/>
    <connection from="mill-market" to="market-park" fromLane="1" toLane="1" via=":market_11_1" tl="market" linkIndex="12" dir="s" state="O"/>
    <connection from="mill-market" to="market.north.out" fromLane="1" toLane="0" via=":market_13_0" tl="market" linkIndex="13" dir="l" state="o"/>
    <connection from="mill.north.in" to="mill-west" fromLane="0" toLane="0" via=":mill_0_0" tl="mill" linkIndex="0" dir="r" state="o"/>
    <connection from="mill.north.in" to="mill.south.out" fromLane="0" toLane="0" via=":mill_1_0" tl="mill" linkIndex="1" dir="s" state="o"/>
    <connection from="mill.north.in" to="mill-market" fromLane="0" toLane="1" via=":mill_2_0" tl="mill" linkIndex="2" dir="l" state="o"/>
    <connection from="mill.south.in" to="mill-market" fromLane="0" toLane="0" via=":mill_7_0" tl="mill" linkIndex="7" dir="r" state="o"/>
    <connection from="mill.south.in" to="mill.north.out" fromLane="0" toLane="0" via=":mill_8_0" tl="mill" linkIndex="8" dir="s" state="o"/>
    <connection from="mill.south.in" to="mill-west" fromLane="0" toLane="1" via=":mill_9_0" tl="mill" linkIndex="9" dir="l" state="o"/>
    <connection from="park-market" to="market.north.out" fromLane="0" toLane="0" via=":market_3_0" tl="market" linkIndex="3" dir="r" state="O"/>
    <connection from="park-market" to="market-mill" fromLane="0" toLane="0" via=":market_4_0" tl="market" linkIndex="4" dir="s" state="O"/>
    <connection from="park-market" to="market-mill" fromLane="1" toLane="1" via=":market_4_1" tl="market" linkIndex="5" dir="s" state="O"/>
    <connection from="park-market" to="market.south.out" fromLane="1" toLane="0" via=":market_6_0" tl="market" linkIndex="6" dir="l" state="o"/>
    <connection from="park.north.in" to="park-market" fromLane="0" toLane="0" via=":park_0_0" tl="park" linkIndex="0" dir="r" state="o"/>
    <connection from="park.north.in" to="park.south.out" fromLane="0" toLane="0" via=":park_1_0" tl="park" linkIndex="1" dir="s" state="o"/>
    <connection from="park.north.in" to="park-east" fromLane="0" toLane="1" via=":park_2_0" tl="park" linkIndex="2" dir="l" state="o"/>
    <connection from="park.south.in" to="park-east" fromLane="0" toLane="0" via=":park_7_0" tl="park" linkIndex="7" dir="r" state="o"/>
    <connection from="park.south.in" to="park.north.out" fromLane="0" toLane="0" via=":park_8_0" tl="park" linkIndex="8" dir="s" state="o"/>
    <connection from="park.south.in" to="park-market" fromLane="0" toLane="1" via=":park_9_0" tl="park" linkIndex="9" dir="l" state="o"/>
    <connection from="west-mill" to="mill.south.out" fromLane="0" toLane="0" via=":mill_10_0" tl="mill" linkIndex="10" dir="r" state="O"/>
    <connection from="west-mill" to="mill-market" fromLane="0" toLane="0" via=":mill_11_0" tl="mill" linkIndex="11" dir="s" state="O"/>
    <connection from="west-mill" to="mill-market" fromLane="1" toLane="1" via=":mill_11_1" tl="mill" linkIndex="12" dir="s" state="O"/>
    <connection from="west-mill" to="mill.north.out" fromLane="1" toLane="0" via=":mill_13_0" tl="mill" linkIndex="13" dir="l" state="o"/>

    <connection from=":market_0" to="market-mill" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":market_1" to="market.south.out" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":market_2" to="market-park" fromLane="0" toLane="1" via=":market_14_0" dir="l" state="m"/>
    <connection from=":market_14" to="market-park" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":market_3" to="market.north.out" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":market_4" to="market-mill" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":market_4" to="market-mill" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":market_6" to="market.south.out" fromLane="0" toLane="0" via=":market_15_0" dir="l" state="m"/>
    <connection from=":market_15" to="market.south.out" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":market_7" to="market-park" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":market_8" to="market.north.out" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":market_9" to="market-mill" fromLane="0" toLane="1" via=":market_16_0" dir="l" state="m"/>
    <connection from=":market_16" to="market-mill" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":market_10" to="market.south.out" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":market_11" to="market-park" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":market_11" to="market-park" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":market_13" to="market.north.out" fromLane="0" toLane="0" via=":market_17_0" dir="l" state="m"/>
    <connection from=":market_17" to="market.north.out" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":mill_0" to="mill-west" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":mill_1" to="mill.south.out" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":mill_2" to="mill-market" fromLane="0" toLane="1" via=":mill_14_0" dir="l" state="m"/>
    <connection from=":mill_14" to="mill-market" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":mill_3" to="mill.north.out" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":mill_4" to="mill-west" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":mill_4" to="mill-west" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":mill_6" to="mill.south.out" fromLane="0" toLane="0" via=":mill_15_0" dir="l" state="m"/>
    <connection from=":mill_15" to="mill.south.out" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":mill_7" to="mill-market" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":mill_8" to="mill.north.out" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":mill_9" to="mill-west" fromLane="0" toLane="1" via=":mill_16_0" dir="l" state="m"/>
    <connection from=":mill_16" to="mill-west" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":mill_10" to="mill.south.out" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":mill_11" to="mill-market" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":mill_11" to="mill-market" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":mill_13" to="mill.north.out" fromLane="0" toLane="0" via=":mill_17_0" dir="l" state="m"/>
    <connection from=":mill_17" to="mill.north.out" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":park_0" to="park-market" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":park_1" to="park.south.out" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":park_2" to="park-east" fromLane="0" toLane="1" via=":park_14_0" dir="l" state="m"/>
    <connection from=":park_14" to="park-east" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":park_3" to="park.north.out" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":park_4" to="park-market" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":park_4" to="park-market" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":park_6" to="park.south.out" fromLane="0" toLane="0" via=":park_15_0" dir="l" state="m"/>
    <connection from=":park_15" to="park.south.out" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":park_7" to="park-east" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":park_8" to="park.north.out" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":park_9" to="park-market" fromLane="0" toLane="1" via=":park_16_0" dir="l" state="m"/>
    <connection from=":park_16" to="park-market" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":park_10" to="park.south.out" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":park_11" to="park-east" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":park_11" to="park-east" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":park_13" to="park.north.out" fromLane="0" toLane="0" via=":park_17_0" dir="l" state="m"/>
    <connection from=":park_17" to="park.north.out" fromLane="0" toLane="0" dir="l" state="M"/>

</net>
