<!-- A motorway of two lanes at 120 km/h. A slip road joins it on an acceleration lane of 250 m. -->
<edges>
    <edge id="upstream" from="start" to="nose" numLanes="2" speed="33.33" priority="2"/>
    <edge id="ramp" from="slip" to="nose" numLanes="1" speed="22.22" priority="1" shape="600,-70 900,-12 1000,-6.4"/>
    <edge id="merge" from="nose" to="taper" numLanes="3" speed="33.33" priority="2"/>
    <edge id="downstream" from="taper" to="end" numLanes="2" speed="33.33" priority="2"/>
</edges>
