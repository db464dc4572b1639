"""Draws the demo's diary for the READMEs. It needs Chromium, Noto's CJK and emoji fonts, and the `news` extra."""

import html
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

DOCS = Path(__file__).parents[1] / "docs"
PAGE = """<main style="width: 440px; padding: 18px; background: #e9edf2; font: 14px/1.5 Arial, 'Noto Sans CJK SC'">
<div style="background: #fff; border-radius: 12px; padding: 16px 20px 4px">{}</div></main>"""
BLOCK = '<p style="margin: 0 0 12px; white-space: pre-wrap">{}</p>'


def diary(lang):
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"CLAWDIARY_LANG": lang, "TMPDIR": folder}
        output = subprocess.check_output([sys.executable, "-m", "bot", "demo", "--json"], env=env)
    return json.loads(output)["text"].partition("\n\n—\n")[0]


if __name__ == "__main__":
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(device_scale_factor=1.5)
        for lang, name in ("en", "diary.png"), ("zh", "diary.zh.png"):
            page.set_content(
                PAGE.format("".join(BLOCK.format(html.escape(block)) for block in diary(lang).split("\n\n")))
            )
            page.locator("main").screenshot(path=DOCS / name)
