// How long a user waits, and how long the page is deaf meanwhile.
import { BUSY } from "../../tests/support/app.mjs";

/** A figure with its unit, marked if it is over its budget. */
export const judged = (value, budget, unit = "ms") => `${value.toFixed(value < 10 ? 1 : 0)} ${unit}${value > budget ? `, OVER ${budget}` : ""}`;

/** Milliseconds from the first input event of `action` until nothing is at work, and the page's longest task in that time. */
export async function timed({ page }, action) {
  await page.evaluate(() => {
    const clock = (globalThis.clock = { tasks: [], made: performance.now() });
    clock.observer = new PerformanceObserver((list) => clock.tasks.push(...list.getEntries()));
    clock.observer.observe({ type: "longtask" });
    for (const type of ["click", "change"]) addEventListener(type, () => (clock.start ??= performance.now()), { capture: true, once: true });
  });
  await action();
  return page.evaluate(async (busy) => {
    const { clock } = globalThis;
    let end;
    for (let quiet = 0; quiet < 3; ) {
      await new Promise(requestAnimationFrame);
      // A task that follows a frame's callback comes after that frame is painted.
      await new Promise((painted) => setTimeout(painted));
      quiet = document.querySelector(busy) ? 0 : quiet + 1;
      if (quiet === 1) end = performance.now();
    }
    const tasks = [...clock.tasks, ...clock.observer.takeRecords()];
    clock.observer.disconnect();
    return { wait: end - (clock.start ?? clock.made), stall: Math.max(0, ...tasks.map(({ duration }) => duration)) };
  }, BUSY);
}
