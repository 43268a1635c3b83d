<!-- Half an hour of random arrivals, 1,440 vehicles an hour: 450 from the west and from the east, and 270 from the south
     and from the north. A fifth turn right and a fifth left. The flows name only their ends, and so fit both networks. -->
<routes>
    <flow id="west_right" from="west_in" to="south_out" end="1800" probability="0.025"
          departLane="best" departSpeed="max"/>
    <flow id="west_ahead" from="west_in" to="east_out" end="1800" probability="0.075"
          departLane="best" departSpeed="max"/>
    <flow id="west_left" from="west_in" to="north_out" end="1800" probability="0.025"
          departLane="best" departSpeed="max"/>
    <flow id="south_right" from="south_in" to="east_out" end="1800" probability="0.015"
          departLane="best" departSpeed="max"/>
    <flow id="south_ahead" from="south_in" to="north_out" end="1800" probability="0.045"
          departLane="best" departSpeed="max"/>
    <flow id="south_left" from="south_in" to="west_out" end="1800" probability="0.015"
          departLane="best" departSpeed="max"/>
    <flow id="east_right" from="east_in" to="north_out" end="1800" probability="0.025"
          departLane="best" departSpeed="max"/>
    <flow id="east_ahead" from="east_in" to="west_out" end="1800" probability="0.075"
          departLane="best" departSpeed="max"/>
    <flow id="east_left" from="east_in" to="south_out" end="1800" probability="0.025"
          departLane="best" departSpeed="max"/>
    <flow id="north_right" from="north_in" to="west_out" end="1800" probability="0.015"
          departLane="best" departSpeed="max"/>
    <flow id="north_ahead" from="north_in" to="south_out" end="1800" probability="0.045"
          departLane="best" departSpeed="max"/>
    <flow id="north_left" from="north_in" to="east_out" end="1800" probability="0.015"
          departLane="best" departSpeed="max"/>
</routes>
