"""Every link of the manual leads somewhere, and the README leads to every page."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Links(unittest.TestCase):
    def test_each_leads_to_a_file_and_a_heading(self):
        for page in PAGES:
            for target, anchor in links(page):
                with self.subTest(page=page.name, target=target.name):
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target), anchor)

    def test_the_readme_leads_to_every_page(self):
        self.assertEqual(set(PAGES[1:]) - {target for target, _ in links(PAGES[0])}, set())


if __name__ == "__main__":
    unittest.main()
