// Seeded random requests of every task, with odd options, on degenerate data: each gets a whole result or a refusal.
// SEED=7 SETS=300 tries other and more data sets.
import assert from "node:assert/strict";
import { appTest, file } from "./support/app.mjs";

/** Runs in the page, and returns what went wrong. */
async function askAtRandom({ url, seed, sets, tasks }) {
  const { run } = await import(`${url}factorflow.js`);
  let state = seed * 7919;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const one = (...choices) => choices[Math.floor(uniform() * choices.length)];
  const maybe = (options, chance = 0.25) => (uniform() < chance ? options : {});
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());

  function table() {
    const [rows, items, gaps] = [one(3, 5, 12, 40, 150, 150), one(2, 3, 4, 6, 9, 12), one(0, 0, 0.05, 0.5)];
    const scale = one((x) => Math.min(5, Math.max(1, Math.round(3 + x))), (x) => Number(x > 0), (x) => Number(x > 1.8), (x) => x, (x) => 1e9 + x, (x) => 1e-9 * x);
    const noise = one(0.001, 0.6, 0.6, 1, 50);
    const names = Array.from({ length: items }, (_, item) => `v${item}`);
    const row = (_, index) => {
      const traits = [normal(), normal()];
      return [...names.map((_, item) => (uniform() < gaps ? "" : scale(traits[item % 2] + noise * normal()))), "ab"[index % 2]];
    };
    return { names, csv: [[...names, "side"], ...Array.from({ length: rows }, row)].join("\n") };
  }

  const COUNTS = [0, 1, 2, 7, 2 ** 32 - 1];
  // Odd values are rare, so that many matrices stay usable.
  const cell = () => (uniform() < 0.1 ? one(0, 1, -1, 7, 1e-300, 1e300) : uniform() - 0.3);
  const matrix = (rows, columns) => Array.from({ length: rows }, () => Array.from({ length: uniform() < 0.02 ? 0 : columns }, cell));
  const mirrored = (values) => values.map((across) => values.map((down) => across * down));
  const asText = (names, rows) => rows.map((row, index) => [...names.slice(index, index + 1), ...row].join("\t")).join("\n");

  function requests(names) {
    const filter = () =>
      one(
        { rule: "half", half: "first", seed: 1 },
        { rule: "outliers", variables: names, p: one(0, 0.3, 1) },
        { rule: "values", variable: "side", keep: one([], ["a"], ["z"]) },
        { rule: "range", variable: names[0], min: one(null, 0, 4), max: one(null, 2) },
        { rule: "gaps", variables: one([], names), maxShare: one(0, 0.5, -1) },
        { rule: "straightLining", variables: one([], names), minShare: one(0, 0.9, 2) },
      );
    const sample = {
      variables: names,
      ...maybe({ correlation: one("spearman", "kendall", "polychoric", "mixed") }, 0.4),
      ...maybe({ missing: one("listwise", "fiml") }),
      ...maybe({ reverse: [names[0]] }),
      ...maybe({ filters: [filter()] }, 0.15),
    };
    const rotations = "none varimax quartimax equamax parsimax promax oblimin oblimax geomin crawford-ferguson bentler infomax bifactor";
    const prior = { groups: [0, 1].map((side) => names.filter((_, item) => item % 2 === side)) };
    const fit = () => ({
      ...sample,
      ...maybe({ factors: one(0, 1, 1, 2, 2, 2, 3, 4, names.length, 2 ** 32 - 1) }, 0.9),
      extraction: one("minres", "ml", "paf", "pca", "gls", "alpha", "dwls"),
      rotation: one(...rotations.split(" ")),
      ...maybe({ preset: one("spss", "jasp") }),
      ...maybe({ scores: one("regression", "bartlett", "ols", "anderson-rubin", "ten-berge") }),
      ...maybe({ bootstrap: one(0, 1, 20, 20) }, 0.1),
      ...maybe({ higherOrder: true, reliability: true, residuals: true }, 0.4),
      ...maybe({ prior, rotation: one("priorimax", "varimax") }, 0.15),
    });
    const measured = (side) => `f${side} =~ ${names.filter((_, item) => item % 2 === side).join(" + ")}`;
    const confirmatory = { model: one(`${measured(0)}\n${measured(1)}`, `f =~ ${names.join(" + ")}`), estimator: one("ml", "mlr", "wlsmv") };
    const rules = ["parallel", "parallel-reduced", "map", "empirical-kaiser", "hull", "chi-square", "bic"];
    const factors = one(0, 1, 2, 2, 3);
    const loadings = () => ({ variables: names, pattern: matrix(names.length, factors), ...maybe({ phi: matrix(factors, factors) }, 0.1) });
    const rotate = () => ({
      loadings: loadings(),
      rotation: one(...rotations.split(" ")),
      ...maybe({ rotation: "target", target: matrix(names.length, factors) }, 0.15),
      ...maybe({ gamma: cell(), kappa: cell() }, 0.1),
      ...maybe({ weights: one("regression", "bartlett", "ten-berge"), higherOrder: one(true, false) }),
    });
    const spread = () => ({ means: names.map(cell), sds: names.map(() => Math.abs(cell())), predictors: matrix(names.length, factors) });
    const weights = { method: "regression", variables: names, weights: matrix(names.length, factors), determinacy: [], ...maybe(spread(), 0.5) };
    const keyed = (variable) => ({ variable, reversed: one(true, false), ...maybe({ scale: [cell(), 5] }) });
    const keys = { total: one("sum", "mean"), scales: [names.map(keyed), names.slice(one(1, 99)).map(keyed)] };
    const score = { ...one({ weights }, { keys }), ...maybe({ rescale: { mean: cell(), sd: cell() } }), filters: sample.filters };
    const [invariance, window] = [{ ...confirmatory, group: "side" }, { start: one(...COUNTS), count: one(...COUNTS) }];
    const nested = { ...confirmatory, other: `${confirmatory.model}\n${names[0]} ~~ ${one("", "0*")}${names.at(-1)}` };
    const rerun = { ...one({ fit: fit() }, { rotate: rotate() }, { confirm: confirmatory }, { invariance }), factorNames: one([], [""], ["a", "a", "1"]) };
    return {
      loadings: { text: asText(names, matrix(names.length, factors)), ...maybe({ phi: asText([], matrix(factors, factors)) }) },
      wording: { text: asText(names, matrix(names.length, one(0, 1, 2))), variables: one([], names) },
      prior: { text: asText([], one(matrix(names.length, names.length), mirrored(names.map(cell)))), orders: [one([], names)] },
      describe: { ...sample, ...maybe({ testValue: cell() }) },
      correlate: sample,
      correlationMap: { ...sample, cluster: one(true, false), ...maybe({ part: [one(...COUNTS), one(...COUNTS)] }) },
      diagnose: sample,
      retain: { ...sample, iterations: one(0, 1, 20, 20), methods: rules, fitUpTo: one(0, 3, 3), dropSpare: true },
      fit: fit(),
      rotate: rotate(),
      congruence: { first: loadings(), second: loadings() },
      hierarchy: { model: fit() },
      confirm: { ...confirmatory, modifications: true, ...maybe({ group: "side", equal: ["loadings"] }) },
      invariance,
      nested,
      vByRotation: one({ fit: { ...sample, factors, prior } }, { rotate: { loadings: loadings(), prior } }),
      score,
      scoreSheet: { score, beside: one([], ["side"], names), csv: one(true, false), ...window },
      scoreSummary: { weights, filters: sample.filters, ...maybe({ group: one("side", names[0]) }, 0.6) },
      rerun,
      rerunZip: { rerun, piece: one(0, 0, ...COUNTS) },
      cells: { filters: [filter()], keptOnly: one(true, false), ...window },
      rows: { filters: [filter(), filter()] },
      gaps: sample,
      scatter: { ...sample, variables: names.slice(0, one(0, 1, 2, 2, 4)) },
      summarize: { fits: [fit()], confirms: [confirmatory], invariances: one([], [invariance]), nested: one([], [nested]), filters: [filter()] },
    };
  }

  // NaN would arrive as null, in fields that must always hold numbers.
  const WHOLE = ["pattern", "structure", "phi", "communalities", "variance", "matrix", "eigenvalues", "standardErrors", "bootstrap", "higherOrder"];
  const hasNaN = (result) =>
    WHOLE.some((field) => result[field] && JSON.stringify(result[field]).includes("null")) ||
    /"(estimate|standardError|lower|srmr|index)":null/.test(JSON.stringify(result));

  const faults = [];
  const answered = new Set();
  for (let set = 0; set < sets; set++) {
    const { names, csv } = table();
    const opened = await run({ task: "open", name: "odd.csv", bytes: new TextEncoder().encode(csv), layout: "rows" }).catch(() => {});
    for (const task of opened ? [...tasks, "fit", "fit", "fit"] : []) {
      const options = { task, ...requests(names)[task] };
      const fault = await run({ ...options, data: opened.id }, { signal: AbortSignal.timeout(60_000) }).then(
        (result) => answered.add(task) && hasNaN(result) && "NaN in the result",
        ({ code, message }) => (["internal", "cancelled"].includes(code) || /NaN/.test(message)) && message,
      );
      if (fault) faults.push({ set, fault, options: JSON.stringify(options) });
    }
    if (opened) await run({ task: "close", data: opened.id });
  }
  return { faults, neverAnswered: tasks.filter((task) => !answered.has(task)) };
}

appTest("odd requests on degenerate data are answered or refused", async (app) => {
  const [seed, sets] = [Number(process.env.SEED ?? 1), Number(process.env.SETS ?? 30)];
  const tasks = [...String(file("crates/protocol/src/lib.rs")).matchAll(/^ +"(\w+)": \w+ =>/gm)].map(([, task]) => task).filter((task) => task !== "open");
  assert.ok(tasks.includes("fit"));
  assert.deepEqual(await app.page.evaluate(askAtRandom, { url: app.url, seed, sets, tasks }), { faults: [], neverAnswered: [] });
});

appTest("an SPSS file with a negative record length is refused", async (app) => {
  const bytes = file("tests/data/survey.sav");
  // Record type 7, subtype 13 (long names), of 1-byte elements, and then their count.
  const record = bytes.indexOf(Buffer.from(new Int32Array([7, 13, 1]).buffer));
  assert.ok(record > 0);
  bytes.writeInt32LE(-2, record + 8);
  await app.pick("damaged.sav", bytes);
  await app.page.getByText(/The file is damaged or incomplete/).waitFor();
});
