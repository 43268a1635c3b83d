<!-- Two lanes each way at 50 km/h, crossed by streets of one lane at 40 km/h. -->
<edges>
    <edge id="west-mill" from="west" to="mill" numLanes="2" speed="13.89" priority="2"/>
    <edge id="mill-west" from="mill" to="west" numLanes="2" speed="13.89" priority="2"/>
    <edge id="mill-market" from="mill" to="market" numLanes="2" speed="13.89" priority="2"/>
    <edge id="market-mill" from="market" to="mill" numLanes="2" speed="13.89" priority="2"/>
    <edge id="market-park" from="market" to="park" numLanes="2" speed="13.89" priority="2"/>
    <edge id="park-market" from="park" to="market" numLanes="2" speed="13.89" priority="2"/>
    <edge id="park-east" from="park" to="east" numLanes="2" speed="13.89" priority="2"/>
    <edge id="east-park" from="east" to="park" numLanes="2" speed="13.89" priority="2"/>
    <edge id="mill.north.in" from="mill.north" to="mill" numLanes="1" speed="11.11" priority="1"/>
    <edge id="mill.north.out" from="mill" to="mill.north" numLanes="1" speed="11.11" priority="1"/>
    <edge id="mill.south.in" from="mill.south" to="mill" numLanes="1" speed="11.11" priority="1"/>
    <edge id="mill.south.out" from="mill" to="mill.south" numLanes="1" speed="11.11" priority="1"/>
    <edge id="market.north.in" from="market.north" to="market" numLanes="1" speed="11.11" priority="1"/>
    <edge id="market.north.out" from="market" to="market.north" numLanes="1" speed="11.11" priority="1"/>
    <edge id="market.south.in" from="market.south" to="market" numLanes="1" speed="11.11" priority="1"/>
    <edge id="market.south.out" from="market" to="market.south" numLanes="1" speed="11.11" priority="1"/>
    <edge id="park.north.in" from="park.north" to="park" numLanes="1" speed="11.11" priority="1"/>
    <edge id="park.north.out" from="park" to="park.north" numLanes="1" speed="11.11" priority="1"/>
    <edge id="park.south.in" from="park.south" to="park" numLanes="1" speed="11.11" priority="1"/>
    <edge id="park.south.out" from="park" to="park.south" numLanes="1" speed="11.11" priority="1"/>
</edges>
