<!-- Four arms at 50 km/h. Each approach has two lanes, of which the left one is for turning left. -->
<edges>
    <edge id="west_in" from="west" to="centre" numLanes="2" speed="13.89"/>
    <edge id="west_out" from="centre" to="west" speed="13.89"/>
    <edge id="south_in" from="south" to="centre" numLanes="2" speed="13.89"/>
    <edge id="south_out" from="centre" to="south" speed="13.89"/>
    <edge id="east_in" from="east" to="centre" numLanes="2" speed="13.89"/>
    <edge id="east_out" from="centre" to="east" speed="13.89"/>
    <edge id="north_in" from="north" to="centre" numLanes="2" speed="13.89"/>
    <edge id="north_out" from="centre" to="north" speed="13.89"/>
</edges>
