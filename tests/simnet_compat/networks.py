"""Runs SIMNET II models that a test writes."""

import json

from browser import FolderCase


class NetworkCase(FolderCase):
    def document(self, *words, status=0):
        return json.loads(self.finish(self.start(*words, "--json", "-"), status)[0])

    def results(self, text, until=None, *words):
        horizon = ["--until", until] if until else []
        return self.document("run", self.write("model.sim", text), *horizon, *words)["results"]

    def nodes(self, text, until=None, *words):
        return self.results(text, until, *words)["nodes"]
