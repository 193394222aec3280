"""1,000 runs in one cell with 2,000 resamples, beside a plain JavaScript loop over the pairs."""

import random
from collections.abc import Iterator

from playwright.sync_api import Browser

from bench.harness import Figure, interleaved_medians, ready_page
from bench.timing import timed
from e2e.driving import settle

PLAIN_LOOP = """(runs) => {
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
  // A seeded xorshift generator, which is several times as fast as Math.random.
  function resampledMean(seed) {
    let [state, sum] = [Math.imul(seed + 1, 0x9e3779b9), 0];
    for (let draw = 0; draw < values.length; draw++) {
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      sum += values[((state >>> 0) / 2 ** 32) * values.length | 0];
    }
    return sum / values.length;
  }
  const means = Float64Array.from({ length: 2000 }, (_, resample) => resampledMean(resample));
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
            seconds = timed(page, "document.querySelector('[type=submit]').click()")
            if "499,500 pairs" not in page.inner_text(".figures"):
                raise RuntimeError(page.inner_text("main"))
            return seconds

    def in_plain_javascript() -> float:
        with browser.new_page() as page:
            return page.evaluate(PLAIN_LOOP, runs)

    ours, plain = interleaved_medians(in_the_page, in_plain_javascript, rounds=3)
    yield Figure(
        title="1,000 runs and 2,000 resamples, from Calculate to the drawn result",
        value=ours,
        baseline=plain,
        baseline_title="a plain JavaScript loop",
        at_most=0.1,
    )
