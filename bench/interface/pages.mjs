// Every page, tab and export on generated data of several shapes, ranked by the wait and by the longest stall.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { generate } from "../generate.mjs";
import { judged, timed } from "./clock.mjs";

const SHAPES = {
  tiny: { rows: 100, variables: 6, factors: 1, points: "continuous" },
  usual: { rows: 800, variables: 42, factors: 6, missing: 0.03, groups: 2 },
  measured: { rows: 5000, variables: 20, factors: 3, points: "continuous" },
  wide: { rows: 3000, variables: 150, factors: 30, points: 2 },
  widest: { rows: 3000, variables: 1000, factors: 20, missing: 0.01 },
  longest: { rows: 1_000_000, variables: 24, factors: 4, missing: 0.02, groups: 3 },
};
const DOWNLOADS = { Scores: ["Download scores"], Report: ["Download Word", "Download Excel", "Download HTML", "Download script and data"] };
const STALL = 100;
const SHOWN = 12;

/** Charts and tables are drawn as they come into view. */
async function scrollThrough({ page }) {
  await page.evaluate(async () => {
    for (let top = 0; top < document.body.scrollHeight; top += innerHeight) {
      scrollTo(0, top);
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    }
    scrollTo(0, 0);
  });
}

async function visitEverything(app, shape, path, step) {
  const { page } = app;
  // Playwright searches for a control in the page's own thread, so that is done before the clock starts.
  const press = async (name, control, alongside) => {
    const found = await control.elementHandle();
    await step(name, () => Promise.all([alongside?.(), found.click()]));
  };
  const look = async (name, control) => {
    await press(name, control);
    await step(`${name}, scrolled through`, () => scrollThrough(app), false);
  };
  const lookAtTabs = async (name) => {
    for (const tab of await page.getByRole("tab").allTextContents()) await look(`${name}: ${tab}`, page.getByRole("tab", { name: tab, exact: true }));
  };
  const download = (name) => press(name, page.getByRole("button", { name }).first(), () => page.waitForEvent("download"));
  await step("Open, fit and save", async () => {
    await page.locator(".drop-zone input[type=file]").setInputFiles(path);
    await page.locator(".overview").waitFor({ state: "detached" });
  });
  await step("Another number of factors", () => app.enter("Factors", shape.factors + 1));
  await step("Back, from the cache", () => app.enter("Factors", shape.factors));
  const links = page.getByRole("navigation", { name: "Pages" }).getByRole("link");
  for (const name of (await links.allTextContents()).slice(1)) {
    await look(name, links.filter({ hasText: name }));
    if (name === "Confirm") await press("Confirm: the explored model", page.getByRole("main").getByRole("button").first());
    await lookAtTabs(name);
    for (const button of DOWNLOADS[name] ?? []) await download(button);
  }
  await page.locator(".project-button").click();
  await app.press("Save as a project file…");
  await download("Save file");
}

export async function pages(withApp) {
  const folder = mkdtempSync(join(tmpdir(), "factorflow-"));
  const steps = [];
  for (const [name, shape] of Object.entries(SHAPES)) {
    await withApp(name, async (app) => {
      const path = join(folder, `${name}.csv`);
      writeFileSync(path, generate(shape));
      await visitEverything(app, shape, path, async (what, action, isWaitedFor = true) => {
        const { wait, stall } = await timed(app, action);
        steps.push({ data: `${shape.rows} × ${shape.variables}`, what, wait: isWaitedFor ? wait : 0, stall });
      });
    });
  }
  rmSync(folder, { recursive: true });
  const headlines = steps.filter(({ what }) => /^(Open|Another|Report$|Download|Save)/.test(what));
  const row = (what) => Object.fromEntries(headlines.filter((step) => step.what === what).map(({ data, wait }) => [data, judged(wait)]));
  console.table(Object.fromEntries(headlines.map(({ what }) => [what, row(what)])));
  for (const [measure, budget] of [["wait", Infinity], ["stall", STALL]]) {
    const worst = steps.toSorted((a, b) => b[measure] - a[measure]).slice(0, SHOWN);
    console.table(worst.map((step) => ({ data: step.data, step: step.what, [measure]: judged(step[measure], budget) })));
  }
  console.log(`${steps.filter(({ stall }) => stall > STALL).length} of ${steps.length} steps stall the page for over ${STALL} ms.`);
}
