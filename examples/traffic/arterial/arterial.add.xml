<additional>
    <!-- A car takes 22 s from one signal to the next. -->
    <tlLogic id="market" programID="0" offset="22"/>
    <tlLogic id="park" programID="0" offset="44"/>

    <busStop id="market" lane="market-park_0" startPos="40" endPos="60"/>
</additional>
