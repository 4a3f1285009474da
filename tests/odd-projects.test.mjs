// Well-formed project files with absurd values, from a seed: each is refused, or every page shows it without a fault.
// SEED=7 FILES=50 tries others, and more.
import assert from "node:assert/strict";
import { appTest, file } from "./support/app.mjs";
import { seeded } from "./support/data.mjs";
import { zip } from "./support/zip.mjs";

const [SEED, FILES] = [Number(process.env.SEED ?? 1), Number(process.env.FILES ?? 2)];
const COUNTS = [0, 1, 2, 9, 5000, 2 ** 32 - 1];
const NUMBERS = [0, 1, -1, 7, 1e-300, 1e300, -1e300];
const TEXTS = ["", "x1", "school", "unknown", "<b>", "f =~ f", "é".repeat(500)];

/** Changes to the record, each of which keeps its types. */
function changes(one) {
  const some = (make, most = 4) => Array.from({ length: one([0, 1, 2, 3, most]) }, make);
  const [count, number, text] = [COUNTS, NUMBERS, TEXTS].map((list) => () => one(list));
  const id = () => one([0, 1, 2, 3, 4, 99]);
  const names = () => one([some(text), ["x1", "x2", "x3", "x4", "x5"], ["x1", "x1", "x1"]]);
  const keyed = (make) => Object.fromEntries(names().map((name) => [name, make()]));
  const rows = (length, width) => Array.from({ length }, () => Array.from({ length: width }, () => one([number(), 0.4, 0.6, -0.3])));
  const square = (variables) => ({ variables, matrix: one([rows(variables.length, variables.length), some(() => some(number))]) });
  const pattern = (variables) => ({ variables, pattern: rows(variables.length, one([0, 1, 2, 9])), phi: one([null, some(() => some(number))]) });
  const filter = () =>
    one([
      { rule: "values", variable: text(), keep: names() },
      { rule: "range", variable: text(), min: number(), max: number() },
      { rule: "outliers", variables: names(), p: number() },
      { rule: "gaps", variables: names(), maxShare: number() },
      { rule: "straightLining", variables: names(), minShare: number() },
      { rule: "half", half: "first", seed: count() },
    ]);
  const set = (of, fields) => Object.entries(fields).map(([field, make]) => (record) => (of(record)[field] = make()));
  const [model, cfa] = [({ project }) => one(project.models), ({ project }) => one(project.confirmatory)];
  const resampled = ({ project }) => project.models[1].resampled;
  const evidence = () => ({ item: text(), statement: text(), positive: true });
  return [
    ...set(({ project }) => project, { name: text, sample: text, split: () => one([null, count()]), filters: () => [filter()], trying: () => true }),
    ...set(({ project }) => project.items, { x2: () => ({ statement: text(), tags: names() }), unknown: () => ({ included: true, reversed: true }) }),
    ...set(({ project }) => project.prior, { kind: () => one(["semantic", "grouped", "custom"]), groups: () => keyed(text), custom: () => square(names()), similarities: () => square(names()) }),
    ...set(model, { name: text, factors: count, seed: count, gamma: number, added: names, dropped: names, subgroup: filter, loadings: () => pattern(names()) }),
    ...set(model, { rotation: () => one(["target", "priorimax", "none"]), target: () => keyed(() => some(number)) }),
    ...set(model, { arrangement: () => some(() => ({ name: text(), colour: one([0, 0, 1, 5000]), loadings: keyed(number) })) }),
    ...set(({ project }) => one(project.models[1].interpretations), { label: text, cited: names, threshold: number, flaws: names, evidence: () => some(evidence) }),
    ...set((record) => resampled(record).bootstrap, { replicates: count, failed: count, patternLower: () => rows(9, 3), stability: () => rows(1, 9)[0] }),
    ...set(cfa, { syntax: text, group: text, subgroup: filter, notes: names, freed: () => some(() => ({ name: text(), left: text(), right: text() })) }),
    ...set(({ view }) => view, { selected: id, compared: id, confirmed: id, rival: id, threshold: () => one([0, 1]), treeLevels: count, scoreGroup: text }),
    ...set(({ view }) => view, { matrix: () => ({ top: count(), sort: { column: count() } }), report: () => ({ models: some(id) }) }),
    ...set(({ view }) => view, { scoring: () => ({ scale: "custom", mean: number(), sd: number() }) }),
  ];
}

async function look(app, context) {
  await app.settled();
  assert.deepEqual(app.faults, [], context);
  assert.doesNotMatch(await app.page.locator("body").innerText(), /\b(NaN|Infinity|inf)\b/, context);
}

appTest("a project file with absurd values is refused or harmless", async (app) => {
  const uniform = seeded(SEED);
  const one = (list) => list[Math.floor(uniform() * list.length)];
  let opened = 0;
  for (let made = 0; made < FILES; made++) {
    const record = { ...JSON.parse(file("crates/project/tests/format-1.json")), view: { selected: one([1, 3]) } };
    for (let changed = 0; changed < 6; changed++) one(changes(one))(record);
    const context = `in file ${made} of seed ${SEED}`;
    await app.pick("odd.factorflow", zip({ "factorflow.json": JSON.stringify(record), data: file("public/samples/holzinger.csv") }));
    const refusal = app.page.getByRole("alert").filter({ hasText: "damaged" });
    await refusal.or(app.page.locator("main:not(:has(.overview))")).first().waitFor();
    await look(app, context);
    if (await refusal.count()) {
      await app.start("#/");
      await app.page.reload();
      continue;
    }
    opened += 1;
    for (const name of ["Data", "Diagnostics", "Dashboard", "Scores", "Confirm", "Report"]) {
      await app.goTo(name);
      await look(app, `on ${name}, ${context}`);
      for (const tab of await app.page.locator("main").getByRole("tab").all()) {
        await tab.dispatchEvent("click");
        await look(app, `on ${name}, ${await tab.textContent()}, ${context}`);
      }
    }
  }
  assert.ok(opened > 0, "every file was refused");
});
