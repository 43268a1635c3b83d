<!-- Cars arrive at random. In a system, the flow of lorries sends one for each load that it is given. -->
<routes>
    <vType id="lorry" vClass="truck" length="10" accel="1.0" color="orange"/>
    <flow id="lorries" type="lorry" from="east1" to="east3" period="120"/>
    <flow id="east" from="east1" to="east3" period="exp(0.07)" departSpeed="max"/>
    <flow id="west" from="west1" to="west3" period="exp(0.07)" departSpeed="max"/>
    <flow id="south" from="south1" to="south2" period="exp(0.05)" departSpeed="max"/>
    <flow id="north" from="north1" to="north2" period="exp(0.05)" departSpeed="max"/>
</routes>
