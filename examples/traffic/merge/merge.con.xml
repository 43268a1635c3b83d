<!-- The acceleration lane, merge_0, leads nowhere: its vehicles must change lanes. -->
<connections>
    <connection from="ramp" to="merge" fromLane="0" toLane="0"/>
    <connection from="upstream" to="merge" fromLane="0" toLane="1"/>
    <connection from="upstream" to="merge" fromLane="1" toLane="2"/>
    <connection from="merge" to="downstream" fromLane="1" toLane="0"/>
    <connection from="merge" to="downstream" fromLane="2" toLane="1"/>
</connections>
