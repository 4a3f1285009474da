// The Dashboard's frames: a threshold drag, a hover and a refit, in each tab.
import { DRAWING } from "../../tests/support/app.mjs";
import { generate } from "../generate.mjs";
import { judged } from "./clock.mjs";

const generated = (shape) => async (app) => {
  await app.openFile("generated.csv", generate(shape));
  await app.enter("Factors", shape.factors);
};

/** The budgets are in milliseconds. */
const CASES = {
  bfi: { open: (app) => app.openSample("Big Five personality").then(() => app.enter("Factors", 5)), second: "6 factors", budgets: { drag: 16, hover: 16, refit: 100 } },
  wide: { open: generated({ rows: 4000, variables: 135, factors: 27 }), budgets: { drag: 50 } },
  long: { open: generated({ rows: 46_610, variables: 36, factors: 4 }), budgets: {} },
};

/** Runs in the page. Each figure is a median, from the event to the end of the painting that it causes. */
async function measure([seeds, drawing]) {
  const frame = () => new Promise(requestAnimationFrame);
  // Each action starts in a frame's callback, so the next task comes after that frame is painted.
  const painted = () => new Promise((resolve) => setTimeout(resolve));
  const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
  const time = async (steps, act) => {
    const times = [];
    for (const step of steps) {
      await frame();
      await frame();
      const start = performance.now();
      await act(step);
      await painted();
      times.push(performance.now() - start);
    }
    return median(times);
  };
  const set = (input, value, event) => {
    input.value = value;
    input.dispatchEvent(new Event(event, { bubbles: true }));
  };
  const field = (label) => [...document.querySelectorAll("label")].find((each) => each.textContent === label).control;

  const thresholds = Array.from({ length: 31 }, (_, step) => 0.45 - step / 100);
  const drag = await time(thresholds, (value) => set(field("Threshold"), value.toFixed(2), "input"));
  set(field("Threshold"), 0.3, "input");

  const rows = [...document.querySelectorAll(".matrices .first [data-item]")].slice(0, 21);
  const hover = await time(rows, (row) => row.dispatchEvent(new PointerEvent("pointerover", { bubbles: true })));
  rows.at(-1).dispatchEvent(new PointerEvent("pointerout", { bubbles: true }));

  // A new seed each time keeps the rotation out of the engine's cache, and another rotation changes the numbers.
  const refit = await time(seeds, async (seed) => {
    set(field("Rotation"), [...field("Rotation").options].find(({ text }) => text === (seed % 2 ? "Oblimin" : "Promax")).value, "change");
    set(field("Seed"), seed, "change");
    do await frame();
    while (document.querySelector(drawing));
  });
  return { drag, hover, refit };
}

export async function frames(withApp) {
  let seed = 1;
  for (const [name, { open, second, budgets }] of Object.entries(CASES)) {
    await withApp(name, async (app) => {
      await open(app);
      if (second) {
        await app.tab("Compare");
        await app.press(second, app.card("Compare two models"));
      }
      const figures = {};
      for (const tab of await app.page.getByRole("tab").allTextContents()) {
        await app.tab(tab);
        const times = Object.entries(await app.page.evaluate(measure, [Array.from({ length: 7 }, () => ++seed), DRAWING]));
        figures[tab] = Object.fromEntries(times.map(([action, time]) => [action, judged(time, budgets[action])]));
      }
      console.log(`${name}: ${await app.page.locator(".about-data strong").textContent()}, ${second ? "two models" : "one model"}`);
      console.table(figures);
    });
  }
}
