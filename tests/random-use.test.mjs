// Uses the app at random, from a seed. Nothing may crash, or show or write NaN, and the loadings on screen must always
// be those that a reload computes afresh. SEED=7 STEPS=500 takes another, longer walk.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { appTest } from "./support/app.mjs";
import { ratings, seeded } from "./support/data.mjs";
import { SAMPLE } from "./support/holzinger.mjs";
import { saveFile } from "./support/projects.mjs";
import { holdWorkers } from "./support/workers.mjs";
import { unzip } from "./support/zip.mjs";

const [SEED, STEPS] = [Number(process.env.SEED ?? 1), Number(process.env.STEPS ?? 100)];
const STEPS_BETWEEN_RELOADS = 20;
const NOT_A_NUMBER = /\b(NaN|Infinity|inf)\b|\[object /;
/** Controls that leave the page, ask another machine for something, or start long work. An errand runs a short bootstrap. */
const AVOIDED = /download the model|print|embed|language model|send|ask |choose a file|resampl|run the bootstrap|^meaning|^confirm|big five|icar/i.source;

/** Runs in the page: works one control within `scope`, and says which. `draws` are uniform numbers. */
function workControl({ scope, draws, avoided }) {
  const pick = (list) => list[Math.floor(draws.pop() * list.length)];
  const name = (control) => (control.ariaLabel ?? control.labels?.[0]?.textContent ?? control.textContent).trim().slice(0, 60);
  const open = document.querySelector("dialog:modal") ?? document.querySelector(":popover-open");
  const roots = open && (open.matches("dialog") || draws.pop() < 0.8) ? [open] : [...document.querySelectorAll(scope)];
  if (open && roots[0] !== open) open.hidePopover();
  const kinds = "button, summary, select, a[href^='#'], input:not([type=file], [type=password], [type=url])";
  const usable = (control) => control.checkVisibility() && !control.disabled && !new RegExp(avoided, "i").test(name(control));
  const all = roots.flatMap((root) => [...root.querySelectorAll(kinds)]).filter(usable);
  // A table's many controls would crowd out the rest.
  const control = pick(draws.pop() < 0.8 ? all.filter((each) => !each.closest("table, .variables")) : all);
  if (!control) return "nothing";
  if (control.matches("select")) control.selectedIndex = pick([...control.options].filter((option) => !option.disabled))?.index;
  else if (control.matches("[type=range]")) control.value = draws.pop() * control.max;
  else if (control.matches("[type=number]")) control.value = pick(["", "0", "1", "2", "3", "4", "-1", "2.5", "4000000000", "1e300"]);
  else if (control.matches("[type=text], [type=search]")) control.value = pick(["", "1", "<b>x</b>", "=1+1"]);
  else return control.click(), name(control);
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  return `${name(control)} = ${control.value}`;
}

async function closeOverlays(app) {
  while (await app.page.locator("dialog:modal, :popover-open").count()) await app.page.keyboard.press("Escape");
}

async function visit(app, hash) {
  await app.page.evaluate((hash) => (location.hash = hash), hash);
  await app.settled();
}

/** Holds back what `action` asks of the workers, until each Cancel button that shows has been pressed. */
async function cancelDuring(app, action) {
  const release = await holdWorkers(app);
  await action();
  await app.page.evaluate(() => new Promise(requestAnimationFrame));
  await app.page.locator(".working button").evaluateAll((buttons) => buttons.forEach((button) => button.click()));
  await release();
  await app.settled();
}

/** What can be read of a download: all of a text file, and the parts of a zip or an Office file that are text. */
function textOf(name, content) {
  if (name.endsWith(".png")) return "";
  if (!/\.(zip|docx|xlsx|factorflow)$/.test(name)) return content.toString();
  return Object.entries(unzip(content)).flatMap(([part, text]) => (part.endsWith(".png") ? [] : [text])).join("\n");
}

async function loadings(app) {
  await closeOverlays(app);
  await visit(app, "#/dashboard");
  const current = app.page.locator(".matrix td.number:not(.outdated *, .second-outdated .second *)");
  return current.allTextContents();
}

appTest("random use never crashes, shows NaN or passes off old loadings as current", async (app) => {
  const uniform = seeded(SEED);
  const work = (scope) => () => app.page.evaluate(workControl, { scope, draws: Array.from({ length: 4 }, uniform), avoided: AVOIDED });
  const press = (keys) => () => app.page.keyboard.press(keys).then(() => keys);
  const one = (list) => list[Math.floor(uniform() * list.length)];
  const { page } = app;
  const hasProject = () => page.locator(".project-button").count();
  const pressAny = (controls) => controls.evaluateAll((all) => all[0]?.click());
  const perhapsCancelled = (action) => (uniform() < 0.25 ? cancelDuring(app, action) : action().then(() => app.settled()));
  /** An errand of several steps, which chance would seldom string together. It starts with no dialog or menu open. */
  const errand = (name, run) => async () => {
    await closeOverlays(app);
    if (!(await hasProject())) await app.openSample(SAMPLE);
    await run();
    return name;
  };
  const errands = [
    errand("open a file", () => app.openFile("ratings.csv", ratings({ rows: one([12, 60, 200]), items: one([3, 6, 12]) }))),
    errand("follow a link", () => visit(app, `#/dashboard?sample=holzinger&factors=${one([1, 3, 8])}&b.rotation=${one(["varimax", "geomin"])}`)),
    errand("reopen as a project file", async () => app.openFile("again.factorflow", (await saveFile(app, { rows: uniform() < 0.6 })).content)),
    errand("delete a project", async () => {
      await app.goTo("Overview");
      await one(await page.locator(".stored").getByRole("button", { name: /^Delete / }).all())?.click();
      await work("main dialog")();
    }),
    errand("filter rows", async () => {
      await visit(app, "#/data");
      await pressAny(page.getByRole("tab", { name: /^Rows/ }));
      for (let step = 0; step < 4; step++) await app.settled().then(work("main [role=tabpanel]"));
    }),
    errand("cancel a refit", async () => {
      await visit(app, "#/dashboard");
      await cancelDuring(app, work("aside[aria-label=Models]"));
      await closeOverlays(app);
      await page.keyboard.press("Control+z");
    }),
    errand("run a bootstrap", async () => {
      const openControls = async () => {
        await visit(app, "#/dashboard");
        await pressAny(page.getByRole("tab", { name: "Stability" }));
        await app.settled();
      };
      await openControls();
      if (!(await page.getByLabel("Resamples").count())) await app.openSample(SAMPLE).then(openControls);
      await app.enter("Resamples", 100, app.card("Bootstrap").filter({ has: page.getByLabel("Resamples") }).first());
      await perhapsCancelled(() => pressAny(page.getByRole("button", { name: "Run the bootstrap" })));
    }),
    errand("download the report or its script", async () => {
      await visit(app, "#/report");
      for (const name of [one(["Word", "Excel", "HTML"]), "script and data"]) {
        await perhapsCancelled(() => pressAny(page.getByRole("button", { name: `Download ${name}` })));
      }
    }),
    errand("download scores", async () => {
      await visit(app, "#/scores");
      await perhapsCancelled(() => pressAny(page.getByRole("button", { name: "Download scores" })));
    }),
  ];
  let errandsRun = 0;
  const weighted = [
    [2, () => errands[(SEED + errandsRun++) % errands.length]()],
    [8, work("main")],
    [5, work("aside[aria-label=Models]")],
    [3, work("main [role=tablist]")],
    [3, work(".top-bar nav")],
    [1, work(".top-bar")],
    [2, press("Control+z")],
    [1, press("Control+y")],
  ];
  const actions = weighted.flatMap(([weight, action]) => Array(weight).fill(action));
  const [trail, downloads] = [[], []];
  page.on("download", (download) => downloads.push(download));
  const after = () => `after ${trail.length} steps, ending with: ${trail.slice(-STEPS_BETWEEN_RELOADS).join(" → ")}`;

  await app.page.context().route((url) => url.origin !== new URL(app.url).origin, (route) => route.abort());
  await app.openFile("ratings.csv", ratings({ rows: 200, items: 12 }));
  await app.openSample(SAMPLE);
  while (trail.length < STEPS) {
    trail.push(await actions[Math.floor(uniform() * actions.length)]());
    await app.settled();
    assert.deepEqual(app.faults, [], after());
    assert.doesNotMatch(await app.page.locator("body").innerText(), NOT_A_NUMBER, after());
    for (const download of downloads.splice(0)) {
      const [name, content] = [download.suggestedFilename(), readFileSync(await download.path())];
      assert.ok(content.length > 0, `${name} is empty ${after()}`);
      assert.doesNotMatch(textOf(name, content), NOT_A_NUMBER, `in ${name} ${after()}`);
    }
    if (trail.length % STEPS_BETWEEN_RELOADS) continue;
    if (!(await hasProject())) await app.openSample(SAMPLE);
    const shown = await loadings(app);
    await app.reload();
    assert.deepEqual(shown, await loadings(app), after());
  }
});
