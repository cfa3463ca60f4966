"""Take the README's screenshot: python docs/screenshot.py results/report.html docs/report.png"""

import argparse
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

WIDTH = 1000
MARGIN = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path)
    parser.add_argument("picture", type=Path)
    arguments = parser.parse_args()
    if not arguments.report.is_file():
        parser.error(f"no such file: {arguments.report}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 800}, device_scale_factor=1.5)
        page.goto(arguments.report.resolve().as_uri())
        # From the headline to the foot of the first figure.
        box = page.locator(
            "figure" if page.locator("figure").count() else "main"
        ).first.bounding_box()
        clip = {"x": 0, "y": 0, "width": WIDTH, "height": box["y"] + box["height"] + MARGIN}
        page.screenshot(path=arguments.picture, full_page=True, clip=clip)


if __name__ == "__main__":
    main()
