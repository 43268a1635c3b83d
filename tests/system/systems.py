"""Writes small models of each kind, and runs systems of them."""

import json
import shutil

from browser import EXAMPLES, FolderCase

BOX = "{length: 0.5 m, width: 0.4 m, height: 0.3 m}"
SPECK = "{length: 1 mm, width: 1 mm, height: 1 mm}"
OFFICE = """#include <Pilgrim.h>
forward
{
    modbeg("Office", 4, 100, 1, none, none, none, none, 2);
    ag("Orders", 1, none, expo, %g, zero, zero, 2);
    network(dummy, dummy)
    {
        top(2): queue("Queue", none, 3); place;
        top(3): serv("Clerk", 1, none, expo, %g, zero, zero, 4); place;
        top(4): term("Done"); place;
        fault(123);
    }
    return 0;
}
"""


class SystemCase(FolderCase):
    def line(self, name, source="every: 30 s", sink="0 s", conveyors=1, load=BOX):
        """A source, `in`, so many conveyors of 10 s each, and a sink, `out`."""
        way = "".join(f"c{number} -> " for number in range(1, conveyors + 1))
        return self.write(
            name,
            f"loads: {{box: {load}}}\nequipment:\n"
            f"  - {{id: in, kind: source, load: box, {source}}}\n"
            f"  - {{id: 'c[1..{conveyors}]', kind: roller, length: 10 m, speed: 1 m/s}}\n"
            f"  - {{id: out, kind: sink, time: {sink}}}\n"
            f"flow: [in -> {way}out]\n",
        )

    def town(self, name="town.sumocfg", begin=0, more=""):
        """The example's signals, with a flow of lorries for an hour."""
        shutil.copy(EXAMPLES / "systems/town.net.xml", self.folder)
        flow = f'<flow id="lorries" from="east1" to="east3" begin="{begin}" end="{begin + 3600}" period="60"/>'
        routes = self.write(f"{name}.rou.xml", f"<routes>{flow}</routes>")
        values = f'<net-file value="town.net.xml"/><route-files value="{routes}"/><begin value="{begin}"/>'
        return self.write(name, f"<configuration>{values}{more}</configuration>")

    def system(self, parts, *couplings, head="until: 1 h", name="site.yaml"):
        """The parts are on lines 3 and on, and the couplings on the line after them."""
        listed = "".join(f"  {part}: {file}\n" for part, file in parts.items())
        return self.write(name, f"{head}\nparts:\n{listed}couple: [{', '.join(couplings)}]\n")

    def document(self, *words, status=0):
        return json.loads(self.finish(self.start(*words, "--json", "-"), status)[0])

    def results(self, *words):
        return self.document("run", *words)["results"]

    def expect_refusal(self, words, *phrases):
        message = self.finish(self.start(*words), 2)[1]
        for phrase in phrases:
            self.assertIn(phrase, message)
