"""How long a learner waits for the web client, in Chromium: python -m benchmarks.web

Each step is timed in the page, until its screen is there: on loopback, and with Chromium holding
back every reply. The learner has an exam date, and on their return the service worker has the
files. Times are medians. Requests, bytes and round trips are the page's own, by Resource Timing,
on the slow network. Round trips are the longest run of requests that went one after another,
which includes waiting for one of the six connections that a browser opens over HTTP/1.1.
"""

from datetime import UTC, datetime, timedelta
from statistics import median
from tempfile import TemporaryDirectory

from tests.browser.site import chromium, running_site, sign_in, wait_until_stored

ROUNDS = 3
ROUND_TRIP_MS = 150

STEP = """async ([selector, clicks]) => {
  const start = clicks.length ? performance.now() : 0;
  for (const each of clicks) document.querySelector(each).click();
  while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
  const sent = performance.getEntries().filter((it) => it.transferSize && it.startTime >= start);
  return { ms: performance.now() - start, requests: sent.map((each) => each.toJSON()) };
}"""
START = "a[href='#/review']"


def delay(page, latency_ms):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", unlimited | {"latency": latency_ms})


def one_round(site, learner, latency_ms):
    def visit(context, address, selector):
        page = context.new_page()
        delay(page, latency_ms)
        page.goto(site.url + address, wait_until="commit")
        return page, page.evaluate(STEP, [selector, []])

    steps = {}
    with site.browser.new_context() as context:
        _, steps["A first visit, to the sign-up form"] = visit(context, "/", "form")
    with site.browser.new_context() as context:
        page, steps["A first visit, to the sign-in form"] = visit(context, "/#/sign-in", "form")
        sign_in(page, learner.email)
        wait_until_stored(page)
        page.close()
        page, steps["A return visit, to Today"] = visit(context, "/", START)
        page.wait_for_load_state("networkidle")
        steps["Starting a review, to the question"] = page.evaluate(STEP, [".stem", [START]])
        answer = [".option input", ".dock .primary"]
        steps["Answering, to the feedback"] = page.evaluate(STEP, [".verdict", answer])
    return steps


def round_trips(requests):
    count, free_at = 0, 0
    for request in sorted(requests, key=lambda each: each["responseEnd"]):
        if request["requestStart"] >= free_at:
            count, free_at = count + 1, request["responseEnd"]
    return count


def row(name, near, far):
    requests = [step["requests"] for step in far]
    figures = (
        [step["ms"] for step in near],
        [step["ms"] for step in far],
        map(round_trips, requests),
        map(len, requests),
        [sum(each["transferSize"] for each in some) for some in requests],
    )
    return f"| {name} | {' | '.join(f'{median(each):,.0f}' for each in figures)} |"


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        chromium() as browser,
        running_site(folder, browser) as site,
    ):
        learner = site.learner()
        exam_on = datetime.now(UTC).date() + timedelta(days=60)
        learner.put("/enrolments/neural-networks", {"exam_on": str(exam_on)})
        near, far = (
            [one_round(site, learner, latency_ms) for _ in range(ROUNDS)]
            for latency_ms in (0, ROUND_TRIP_MS)
        )
    print(f"| Step | Loopback, ms | {ROUND_TRIP_MS} ms away, ms | Round trips | Requests | Bytes |")
    print("|---|---|---|---|---|---|")
    for name in far[0]:
        print(row(name, [each[name] for each in near], [each[name] for each in far]))
