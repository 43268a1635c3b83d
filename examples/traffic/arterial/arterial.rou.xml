<routes>
    <vTypeDistribution id="mix">
        <vType id="car" probability="0.94"/>
        <vType id="van" vClass="delivery" probability="0.06"/>
    </vTypeDistribution>
    <vType id="bus" vClass="bus"/>

    <!-- exp(0.2) is 0.2 vehicles a second, at random. -->
    <interval begin="0" end="1:00:00">
        <flow id="eastbound" type="mix" from="west-mill" to="park-east" period="exp(0.2)" departLane="best" departSpeed="max"/>
        <flow id="westbound" type="mix" from="east-park" to="mill-west" period="exp(0.12)" departLane="best" departSpeed="max"/>
        <flow id="to-market" type="mix" from="west-mill" to="market.north.out" period="exp(0.015)" departLane="best" departSpeed="max"/>
        <flow id="from-mill" type="mix" from="mill.south.in" to="park-east" period="exp(0.02)" departSpeed="max"/>
        <flow id="mill" type="mix" from="mill.north.in" to="mill.south.out" period="exp(0.05)" departSpeed="max"/>
        <flow id="market" type="mix" from="market.south.in" to="market.north.out" period="exp(0.07)" departSpeed="max"/>
        <flow id="park" type="mix" from="park.north.in" to="park.south.out" period="exp(0.04)" departSpeed="max"/>
        <flow id="line1" type="bus" from="west-mill" to="park-east" period="600" departSpeed="max">
            <stop busStop="market" duration="20"/>
        </flow>
    </interval>
</routes>
