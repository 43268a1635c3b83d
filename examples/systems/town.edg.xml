<!-- A high street of 1.2 km at 50 km/h, which two one-way streets cross at signals. -->
<edges>
    <edge id="east1" from="works" to="market" speed="13.89"/>
    <edge id="east2" from="market" to="station" speed="13.89"/>
    <edge id="east3" from="station" to="depot" speed="13.89"/>
    <edge id="west1" from="depot" to="station" speed="13.89"/>
    <edge id="west2" from="station" to="market" speed="13.89"/>
    <edge id="west3" from="market" to="works" speed="13.89"/>
    <edge id="south1" from="hill" to="market" speed="13.89"/>
    <edge id="south2" from="market" to="river" speed="13.89"/>
    <edge id="north1" from="docks" to="station" speed="13.89"/>
    <edge id="north2" from="station" to="park" speed="13.89"/>
</edges>
