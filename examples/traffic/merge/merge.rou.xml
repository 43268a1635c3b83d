<routes>
    <vTypeDistribution id="mix">
        <vType id="car" speedFactor="normc(1,0.1,0.7,1.3)" probability="0.88"/>
        <vType id="lorry" vClass="truck" length="16.5" maxSpeed="25" probability="0.12"/>
    </vTypeDistribution>

    <route id="through" edges="upstream merge downstream"/>
    <route id="joining" edges="ramp merge downstream"/>

    <flow id="main" type="mix" route="through" begin="0" end="1800" vehsPerHour="2200" departLane="free" departSpeed="max"/>
    <flow id="slip" type="mix" route="joining" begin="0" end="1800" probability="0.1" departSpeed="max"/>
    <flow id="peak" type="mix" route="joining" begin="600" end="1200" probability="0.1" departSpeed="max"/>
</routes>
