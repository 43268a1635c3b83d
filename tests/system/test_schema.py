"""The JSON Schema of systems takes the examples, and has the reader's keys."""

import json
import re
import sys
import unittest
from pathlib import Path

SKIPPED = 77

try:
    import jsonschema
    import yaml
except ImportError as missing:
    print(missing)
    sys.exit(SKIPPED)

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "system/system.schema.json").read_text(encoding="utf-8"))
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)


class Schema(unittest.TestCase):
    def test_the_example_and_the_manual_are_valid(self):
        VALIDATOR.check_schema(SCHEMA)
        pages = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("docs/*.md"))
        texts = [block for block in re.findall(r"```yaml\n(.*?)```", pages, re.S) if re.search("^parts:", block, re.M)]
        self.assertTrue(texts)
        for text in [*texts, (ROOT / "examples/systems/supply-chain.yaml").read_text(encoding="utf-8")]:
            VALIDATOR.validate(yaml.safe_load(text))

    def test_mistakes_are_invalid(self):
        for text in "parts: {}", "parts: {a.b: x.sim}", "parts: {a: {unit: 1 s}}", "{parts: {a: x.sim}, couple: [a]}":
            self.assertFalse(VALIDATOR.is_valid(yaml.safe_load(text)), text)

    def test_its_keys_are_those_of_the_reader(self):
        reader = (ROOT / "system/outline.c").read_text(encoding="utf-8")
        for owner, keys in ("a system", SCHEMA["properties"]), ("a part", SCHEMA["definitions"]["part"]["properties"]):
            listed = re.search(rf'WORDS\(([^)]*)\),\s*"{owner}"', reader)[1]
            self.assertEqual(set(re.findall(r"\w+", listed)), set(keys) - {"<<"})


if __name__ == "__main__":
    unittest.main()
