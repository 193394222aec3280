"""1,000 runs in one cell with 2,000 resamples, beside a plain JavaScript loop over the pairs."""

import random
from collections.abc import Iterator
from dataclasses import replace

from playwright.sync_api import Browser

from bench.harness import Figure, interleaved_medians, ready_page
from bench.timing import timed
from e2e.driving import settle

LOOP = """([runs, isTuned]) => {
  const started = performance.now();
  const sets = runs.map((run) => new Set(run));
  const values = new Float64Array((sets.length * (sets.length - 1)) / 2);
  let at = 0;
  for (let i = 0; i < sets.length; i++) {
    for (let j = i + 1; j < sets.length; j++) {
      let shared = 0;
      for (const brand of sets[i]) if (sets[j].has(brand)) shared++;
      const either = sets[i].size + sets[j].size - shared;
      values[at++] = either ? shared / either : 1;
    }
  }
  function plainMean() {
    let sum = 0;
    for (let draw = 0; draw < values.length; draw++) {
      sum += values[Math.floor(Math.random() * values.length)];
    }
    return sum / values.length;
  }
  function tunedMean(_, seed) {
    let [state, sum] = [Math.imul(seed + 1, 0x9e3779b9), 0];
    for (let draw = 0; draw < values.length; draw++) {
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      sum += values[((state >>> 0) / 2 ** 32) * values.length | 0];
    }
    return sum / values.length;
  }
  const means = Float64Array.from({ length: 2000 }, isTuned ? tunedMean : plainMean);
  self.bounds = [means.sort()[50], means[1950]];
  return (performance.now() - started) / 1000;
}"""


def measure(browser: Browser) -> Iterator[Figure]:
    draw = random.Random(1)
    runs = [
        [f"Brand {rank}" for rank in range(1, 26) if draw.random() < min(0.97, 1.5 / rank)]
        for _ in range(1000)
    ]

    def in_the_page() -> float:
        with ready_page(browser) as page:
            settle(page)
            lines = (f"r{number},{'|'.join(run)}" for number, run in enumerate(runs))
            page.get_by_label("Runs", exact=True).fill("\n".join(lines))
            page.wait_for_timeout(1000)  # as a person would, while the paste is laid out
            seconds = timed(page, "document.querySelector('[type=submit]').click()")
            if "499,500 pairs" not in page.inner_text(".figures"):
                raise RuntimeError(page.inner_text("main"))
            return seconds

    def in_javascript(*, is_tuned: bool) -> float:
        with browser.new_page() as page:
            return page.evaluate(LOOP, [runs, is_tuned])

    ours, plain, tuned = interleaved_medians(
        in_the_page,
        lambda: in_javascript(is_tuned=False),
        lambda: in_javascript(is_tuned=True),
        rounds=3,
    )
    figure = Figure(
        title="1,000 runs and 2,000 resamples, from Calculate to the drawn result",
        value=ours,
        baseline=plain,
        baseline_title="a plain JavaScript loop",
        at_most=0.1,
    )
    yield figure
    tuned_title = "that loop with an inlined xorshift generator for Math.random"
    yield replace(figure, baseline=tuned, baseline_title=tuned_title, at_most=None)
