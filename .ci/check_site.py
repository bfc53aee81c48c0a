"""Open the built book and reference in headless Chromium, at a phone's width.

A script that fails to load can hide a conflict between scripts, so every one must load. Those
that the pages take from a CDN are installed with npm and served from disk. All other
external requests are blocked.

Usage: python .ci/check_site.py [SITE]    (needs chromium and npm on PATH)
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import sync_playwright

PHONE_VIEWPORT = {"width": 390, "height": 844}
NPM_CDN_URL = re.compile(r"https://[\w.]+/npm/([\w-]+)@([\w.]+)/([\w./-]+)")
SECTION_ID = re.compile(r'<section id="([^"]+)" class="level2')
# Maps each error description to JavaScript that returns the offending items on a page.
PAGE_CHECKS = {
    "formulas are not rendered": """[...document.querySelectorAll(".math")]
        .filter(math => !math.querySelector(".katex") || math.querySelector(".katex-error"))
        .map(math => math.textContent)""",
    "solutions show their output": """[...document.querySelectorAll(".cell summary")]
        .filter(summary => summary.textContent == "Solution")
        .flatMap(summary => [...summary.closest(".cell").querySelectorAll(".cell-output")])
        .map(output => output.textContent)""",
    "the page is missing from the sidebar": """document.querySelector("#quarto-sidebar a.active")
        ? [] : [document.title]""",
    "a linked heading is under the top bar": """[...document.querySelectorAll(":target > h2")]
        .filter(heading => heading.getBoundingClientRect().top
            < document.querySelector("#quarto-header").offsetHeight)
        .map(heading => heading.textContent)""",
    "a name in a table is split": """[...document.querySelectorAll("main td code")]
        .filter(code => /^\\w+$/.test(code.textContent) && code.getClientRects().length > 1)
        .map(code => code.textContent)""",
    "the page overflows horizontally": """[document.documentElement.scrollWidth]
        .filter(width => width > innerWidth).map(width => `${width} px wide`)""",
}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def install_scripts(pages, directory):
    "Install the npm package versions that `pages` load; return the node_modules path."
    references = NPM_CDN_URL.findall(
        "".join(page.read_text(encoding="utf-8") for page in pages)
    )
    packages = sorted({f"{name}@{version}" for name, version, _ in references})
    command = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", directory]
    subprocess.run([*command, *packages], check=True)
    return Path(directory, "node_modules")


def handle_request(route, base_url, modules_directory):
    "Serve a CDN or site request locally, and abort any other request."
    request = route.request
    if match := NPM_CDN_URL.match(request.url):
        path = modules_directory / match[1] / match[3]
        # The CDN minifies on request: npm has require.js but no require.min.js.
        path = path if path.exists() else path.with_name(path.name.replace(".min", ""))
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})
    elif not request.url.startswith(base_url):
        route.abort()
    elif request.resource_type == "document":
        # The integrity hashes match only the minified files.
        html = re.sub(r' integrity="[^"]*"', "", route.fetch().text())
        route.fulfill(body=html, content_type="text/html")
    else:
        route.continue_()


def check_page(tab, url):
    "Load `url` in `tab`; return its error messages and its formula count."
    errors = []

    def record_failure(request):
        if request.resource_type == "script":
            errors.append(f"a script failed to load: {request.url}")

    tab.on("pageerror", lambda error: errors.append(f"page error: {error.message}"))
    tab.on("requestfailed", record_failure)
    tab.on("response", lambda response: response.ok or record_failure(response.request))
    tab.goto(url)
    # Scrolling after the load event gives the smallest offset of the heading.
    tab.evaluate("document.querySelector(':target')?.scrollIntoView({behavior: 'instant'})")
    for description, script in PAGE_CHECKS.items():
        if items := tab.evaluate(script):
            errors.append(
                f"{description}: {len(items)}, such as {json.dumps(items[0][:60])}"
            )
    return errors, tab.locator(".math").count()


def main(site_directory):
    pages = sorted(
        [*site_directory.glob("*.html"), *site_directory.glob("reference/*.html")]
    )
    if not pages:
        sys.exit(f"There are no pages in {site_directory}: run make docs.")
    chromium = shutil.which("chromium") or sys.exit("Install Chromium and put it on PATH.")
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(QuietHandler, directory=site_directory)
    )
    Thread(target=server.serve_forever, daemon=True).start()
    base_url = f"http://127.0.0.1:{server.server_port}/"
    error_count = total_formula_count = 0
    with tempfile.TemporaryDirectory() as directory, sync_playwright() as playwright:
        modules_directory = install_scripts(pages, directory)
        context = playwright.chromium.launch(executable_path=chromium).new_context(
            viewport=PHONE_VIEWPORT
        )
        context.route(
            "**", lambda route: handle_request(route, base_url, modules_directory)
        )
        for page in pages:
            name = page.relative_to(site_directory).as_posix()
            # Open the page at the anchor of its first section.
            section = SECTION_ID.search(page.read_text(encoding="utf-8"))
            with context.new_page() as tab:
                errors, formula_count = check_page(
                    tab, f"{base_url}{name}#{section[1] if section else ''}"
                )
            for error in errors:
                print(f"{name}: {error}")
            error_count += len(errors)
            total_formula_count += formula_count
    print(f"{len(pages)} pages, {total_formula_count} formulas, {error_count} errors")
    return error_count > 0 or total_formula_count == 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1] if sys.argv[1:] else "_docs")))
