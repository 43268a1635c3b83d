<!-- The same arms, with the same ids and one lane each, around a ring of one lane at 30 km/h. -->
<edges>
    <edge id="west_in" from="west" to="ring_west" speed="13.89"/>
    <edge id="west_out" from="ring_west" to="west" speed="13.89"/>
    <edge id="south_in" from="south" to="ring_south" speed="13.89"/>
    <edge id="south_out" from="ring_south" to="south" speed="13.89"/>
    <edge id="east_in" from="east" to="ring_east" speed="13.89"/>
    <edge id="east_out" from="ring_east" to="east" speed="13.89"/>
    <edge id="north_in" from="north" to="ring_north" speed="13.89"/>
    <edge id="north_out" from="ring_north" to="north" speed="13.89"/>
    <edge id="west_south" from="ring_west" to="ring_south" speed="8.33" shape="-16.6,-6.9 -12.7,-12.7 -6.9,-16.6"/>
    <edge id="south_east" from="ring_south" to="ring_east" speed="8.33" shape="6.9,-16.6 12.7,-12.7 16.6,-6.9"/>
    <edge id="east_north" from="ring_east" to="ring_north" speed="8.33" shape="16.6,6.9 12.7,12.7 6.9,16.6"/>
    <edge id="north_west" from="ring_north" to="ring_west" speed="8.33" shape="-6.9,16.6 -12.7,12.7 -16.6,6.9"/>
    <roundabout nodes="ring_west ring_south ring_east ring_north" edges="west_south south_east east_north north_west"/>
</edges>
