"""Times `goeval serve` in Chromium, from a click on a group to the frame that shows its verdict."""

import argparse
import random
import shutil
import statistics
import subprocess
import sys

from playwright.sync_api import Page, sync_playwright

import goeval

# Or Chromium calls its maker.
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
CLICK = """async (point) => {
    const [answer, start] = [document.querySelector("#answer"), performance.now()];
    const shown = new Promise((resolve) => new MutationObserver(
        () => answer.querySelector("#summary") && resolve()).observe(answer, { childList: true }));
    const target = document.querySelector(`[data-point=${point}]`);
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await shown;
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def clicks(page: Page, file: str, count: int, chance: random.Random) -> list[float]:
    """On a random stone in the game's second half, while the whole board is still being read."""
    record, times = goeval.load(file), []
    command = [sys.executable, "-m", "goeval", "serve", file, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            page.goto(server.stdout.readline().decode())
            page.wait_for_selector("#board[aria-busy=false]")
            for move in chance.sample(range(len(record.moves) // 2, len(record.moves)), count):
                page.locator("#slider").fill(str(move))
                page.wait_for_selector(f"#where:has-text('Move {move}:')")
                page.wait_for_timeout(200)
                stones = [p for string in record.board(move).strings() for p in string.stones]
                times.append(page.evaluate(CLICK, chance.choice(stones)))
                page.click("#forget")
            page.goto("about:blank")
        finally:
            server.terminate()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="games with a move in every node but the root")
    parser.add_argument("--clicks", type=int, default=10, help="in each")
    options, chance = parser.parse_args(), random.Random(1)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = browser.new_page()
        times = [t for file in options.files for t in clicks(page, file, options.clicks, chance)]
    late = sum(each > 500 for each in times)
    print(
        f"{len(times)} clicks: median {statistics.median(times):.0f} ms, "
        f"slowest {max(times):.0f} ms, {late} over 500 ms"
    )


if __name__ == "__main__":
    main()
