// The Dashboard's tables: their numbers, their linking, naming, comparison and the bootstrap.
import assert from "node:assert/strict";
import { appTest, assertNear, file, number, reference } from "./support/app.mjs";
import { ratings } from "./support/data.mjs";
import { crashNextJob } from "./support/workers.mjs";

const R = reference("dashboard");
const ABILITIES = "Holzinger–Swineford abilities";
const TESTS = ["x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9"];
const FACTORS = ["F1", "F2", "F3"];
/** The screen rounds to two decimals, and psych converges to about .001. */
const ON_SCREEN = 0.006;

/** Reads some rows and columns of a card's table as numbers. */
async function numbers(app, card, rows, from = 0, to = undefined) {
  const table = await app.table(typeof card === "string" ? app.card(card) : card);
  return rows.map((row) => table[row].slice(from, to).filter(Boolean).map((cell) => number(cell.split("[")[0])));
}

const column = async (app, card, rows, index) => (await numbers(app, card, rows, index, index + 1)).flat();
const loadings = (app, side = 0) => numbers(app, app.card("Loadings").nth(side), TESTS, 0, 3);
const headings = (app, side = 0) => app.card("Loadings").nth(side).locator("thead .factor").allTextContents();
const order = (app, side = 0) => app.card("Loadings").nth(side).locator("[data-item]").evaluateAll((rows) => rows.map((row) => row.dataset.item));
const reading = (app, title) => app.card(title).locator(".reading").textContent();
const belowDiagonal = (matrix) => matrix.slice(1).map((row, index) => row.slice(0, index + 1));
const setThreshold = (app, value) => app.page.getByLabel("Threshold", { exact: true }).and(app.page.locator("input")).fill(value).then(() => app.settled());

async function pick(app, option) {
  await app.page.getByRole("radio", { name: option, exact: true }).check();
  await app.settled();
}

/** The items whose rows are highlighted in a card. */
async function lit(app, card) {
  await app.settled();
  return card.locator("tbody tr[data-item]").evaluateAll((rows) => {
    const background = (element) => getComputedStyle(element).backgroundColor;
    return rows.filter((row) => background(row.cells[0]) !== background(row.closest(".card"))).map((row) => row.dataset.item).sort();
  });
}

async function inNaming(app, steps) {
  await app.press("Name factors");
  await steps();
  await app.press("Done");
}

async function csv(app, title) {
  await app.press(`Export: ${title}`);
  return (await app.download(() => app.press("Download CSV"))).content.toString();
}

appTest("every table of one model agrees with R", async (app) => {
  await app.openSample(ABILITIES);
  assertNear(await loadings(app), R.pattern, ON_SCREEN);
  assertNear(await column(app, "Loadings", TESTS, 3), R.communalities, ON_SCREEN);
  assertNear(await column(app, "Variance explained", FACTORS, 0), R.sumsOfSquares, ON_SCREEN);
  assertNear(await numbers(app, "Factor correlations", ["F2", "F3"]), belowDiagonal(R.phi), ON_SCREEN);
  assertNear(await column(app, "Eigenvalues", [1, 2, 3, 4, 5, 6, 7, 8, 9], 0), R.eigenvalues, ON_SCREEN);
  assert.deepEqual((await app.table(app.card("How it was fitted")))["Sample size"], ["301"]);

  await app.table(app.card("Residuals"));
  await pick(app, "All residuals");
  assertNear(await numbers(app, "Residuals", TESTS.slice(1)), belowDiagonal(R.residuals), ON_SCREEN);
  await pick(app, "Reproduced");
  assertNear(await numbers(app, "Residuals", TESTS.slice(1)), belowDiagonal(R.reproduced), ON_SCREEN);

  await app.tab("Items");
  assertNear(await column(app, "Communalities", TESTS, 2), R.complexity, ON_SCREEN);
  assertNear(await column(app, "Communalities", TESTS, 3), R.msa, ON_SCREEN);
  assertNear(await column(app, "Reliability", FACTORS, 1), R.alpha, ON_SCREEN);
  assertNear(await column(app, "Items in their scales", TESTS, 2), R.itemTotal, ON_SCREEN);

  await app.tab("Structure");
  assertNear(await column(app, "General factor", TESTS, 0), R.general, ON_SCREEN);
  assertNear(number((await reading(app, "General factor")).match(/ωₕ is (\S+)/)[1]), R.omegaHierarchical, ON_SCREEN);

  await app.tab("Items");
  await app.choose("Extraction", "Principal components");
  await app.choose("Rotation", "None");
  await app.page.getByText("More options", { exact: true }).click();
  await app.page.getByLabel("Analyse covariances").check();
  assertNear(await column(app, "Raw loadings", TESTS, 0), R.rawLoadings, ON_SCREEN);
});

appTest("the matrix follows the threshold in place, and is sorted, cut and downloaded", async (app) => {
  await app.openSample(ABILITIES);
  const card = app.card("Loadings");
  const reaching = (threshold) => R.pattern.flat().filter((loading) => Math.abs(loading) >= threshold).length;
  const table = await card.locator("table").elementHandle();
  for (const threshold of [0.55, 0.1, 0.35]) {
    await setThreshold(app, String(threshold));
    assert.equal(await card.locator(".heat:not(.faded)").count(), reaching(threshold));
  }
  assert.ok(await table.evaluate((table) => table.isConnected));

  const byThird = TESTS.toSorted((a, b) => Math.abs(R.pattern[TESTS.indexOf(b)][2]) - Math.abs(R.pattern[TESTS.indexOf(a)][2]));
  await app.press("F3", card);
  assert.deepEqual(await order(app), byThird);
  const [head, first] = (await csv(app, "Loadings")).split("\n");
  assert.equal(head, "\ufeffItem,Statement,F1,F2,F3,h²");
  assertNear(first.split(",").slice(2, 5).map(Number), R.pattern[TESTS.indexOf(byThird[0])], 0.001);

  await app.press("Display");
  await app.choose("Sort by", "Tag");
  assert.deepEqual(await card.locator(".group b").allTextContents(), ["Speed", "Verbal", "Visual"]);
  await app.choose("Sort by", "File order");
  await pick(app, "Exact");
  assert.equal(await card.locator(".faded").count(), 0);
  await pick(app, "Structure");
  assertNear(await numbers(app, "Structure", TESTS, 0, 3), R.structure, ON_SCREEN);
  await pick(app, "Pattern");
  await app.enter("Top items per factor", 1);
  await app.reload();
  assert.deepEqual(await order(app), ["x3", "x5", "x7"]);
  assert.match(await reading(app, "Loadings"), /^At \.35,/);
});

appTest("items, factors, tags and the search light up every table of both models", async (app) => {
  await app.openSample(ABILITIES);
  await app.tab("Compare");
  await app.press("2 factors", app.card("Compare two models"));
  await app.tab("Items");
  const [first, second] = [0, 1].map((side) => app.card("Loadings").nth(side));
  const everywhere = async (items) => {
    for (const card of [first, second, app.card("Communalities").nth(1)]) assert.deepEqual(await lit(app, card), items);
  };

  await second.locator("[data-item=x7]").hover();
  await everywhere(["x7"]);
  await first.getByRole("button", { name: "F1" }).hover();
  await everywhere(["x4", "x5", "x6"]);
  await first.locator("[data-item=x2]").click();
  await app.page.getByLabel("Find items").click();
  await everywhere(["x2"]);
  await app.press("1 selected");
  await app.enter("Find items", "speeded");
  await everywhere(["x7", "x8", "x9"]);
  await app.enter("Find items", "");
  await everywhere([]);

  await app.press("Display", first);
  await app.choose("Sort by", "Tag", first);
  await app.page.keyboard.press("Escape");
  await first.locator(".table").focus();
  await app.page.keyboard.press("ArrowDown");
  await app.page.keyboard.press("Enter");
  await app.page.getByLabel("Find items").click();
  await everywhere(["x7", "x8", "x9"]);
});

appTest("a factor keeps its name, direction and place through refits and a reload, and is flagged when it changes", async (app) => {
  await app.openSample(ABILITIES);
  await inNaming(app, async () => {
    await app.enter("Name of F1", "Verbal");
    await app.enter("Name of F2", "Visual");
    await app.enter("Name of F3", "Slow");
    await app.press("Reflect Slow");
    await app.press("Move Slow up");
    // The button keeps the focus as its row moves.
    await app.page.keyboard.press("Enter");
  });
  const arranged = R.pattern.map(([verbal, visual, speed]) => [-speed, verbal, visual]);
  assertNear(await loadings(app), arranged, ON_SCREEN);
  assertNear(await numbers(app, "Factor correlations", ["Verbal"]), [[-R.phi[0][2]]], ON_SCREEN);

  await app.page.locator("summary", { hasText: "Variables" }).click();
  await app.page.getByRole("checkbox", { name: "x5" }).uncheck();
  await app.choose("Extraction", "Maximum likelihood");
  await app.reload();
  assert.deepEqual(await headings(app), ["Slow", "Verbal", "Visual"]);
  assert.ok((await column(app, "Loadings", ["x7", "x8"], 0)).every((loading) => loading < -0.6));

  await app.enter("Factors", 1);
  assert.deepEqual(await headings(app), ["Verbal?"]);
  assert.match(await app.page.locator(".headings").textContent(), /“Verbal” may no longer suit its factor/);
  await app.enter("Factors", 3);
  assert.deepEqual(await headings(app), ["Slow", "Verbal", "Visual"]);
});

appTest("no frame shows a name over another factor's loadings", async (app) => {
  await app.openSample(ABILITIES);
  await inNaming(app, async () => {
    await app.enter("Name of F1", "Verbal");
    await app.card("Loadings").locator(".table").evaluate((table) => {
      globalThis.underVerbal = [];
      const read = () => table.querySelector("[data-item=x5]").cells[table.querySelector("thead [title=Verbal]").closest("th").cellIndex].textContent;
      new MutationObserver(() => globalThis.underVerbal.push(read())).observe(table, { childList: true, subtree: true });
    });
    await app.press("Move Verbal down");
    await app.press("Move Verbal down");
  });
  assertNear((await app.page.evaluate(() => globalThis.underVerbal)).map(number), [R.pattern[4][0], R.pattern[4][0]], ON_SCREEN);
});

appTest("matching recovers a shuffled and reflected copy, whichever comes first", async (app) => {
  await app.openSample(ABILITIES);
  await app.press("Actions for 3 factors");
  await app.press("Duplicate");
  await inNaming(app, async () => {
    await app.enter("Name of F1", "Inarticulate");
    await app.press("Reflect Inarticulate");
    await app.press("Move Inarticulate down");
    await app.press("Move Inarticulate down");
  });
  await app.press("Compare with 3 factors");
  assertNear(await loadings(app, 1), R.pattern.map(([verbal, visual, speed]) => [visual, speed, -verbal]), ON_SCREEN);
  const colours = (side) => app.card("Loadings").nth(side).locator("thead .factor").evaluateAll((all) => all.map((one) => one.style.cssText));
  assert.deepEqual(await colours(1), await colours(0));

  await app.press("Make this A");
  await app.tab("Compare");
  await app.reload();
  assertNear(await loadings(app, 1), R.pattern, ON_SCREEN);
  assert.deepEqual(await headings(app, 1), ["Inarticulate (reversed)", "F2", "F3"]);
  assert.deepEqual((await numbers(app, "Congruence", FACTORS)).map((row, index) => row[index]), [1, 1, 1]);
  assert.match(await reading(app, "Items that change factor"), /Every item .* stays/);
});

appTest("subgroups and numbers of factors are compared as R compares them", async (app) => {
  await app.openSample(ABILITIES);
  await app.tab("Compare");
  await app.press("2 factors", app.card("Compare two models"));
  assertNear(await numbers(app, "Fit side by side", ["BIC"]), [R.bic], 0.02);
  assert.match(await reading(app, "Fit side by side"), /^Model A fits better by BIC/);
  assert.match(await reading(app, "Items that change factor"), /x3, x1 and x2 move from F2 to F3|x7, x8 and x9 move from F3 to F2/);
  assert.match(await reading(app, "Congruence"), /A's F\d has no match/);

  await app.choose("Compare with", "Nothing");
  await app.press("The two groups of school");
  if (!(await app.page.locator(".model-heading").first().textContent()).includes("Pasteur")) await app.press("Make this A");
  assertNear([await loadings(app, 0), await loadings(app, 1)], [R.pasteur, R.grantWhite], ON_SCREEN);
  assert.deepEqual(await order(app, 1), await order(app, 0));
  assertNear(await numbers(app, "Congruence", FACTORS), R.congruence, ON_SCREEN);
  const differences = R.grantWhite.map((row, item) => row.map((loading, factor) => loading - R.pasteur[item][factor]));
  assertNear(await numbers(app, "Differences in loadings", TESTS), differences, ON_SCREEN);
});

appTest("the bootstrap can be cancelled, runs again after a crash, agrees with R's, follows a reflection, is kept, and is dropped", async (app) => {
  const intervals = async () => {
    const table = await app.table(app.card("Loadings"));
    return TESTS.map((name) => table[name].slice(0, 3).map((cell) => cell.match(/\[(.*), (.*)\]/).slice(1).map(number)));
  };
  await app.openSample(ABILITIES);
  await app.tab("Stability");
  await app.enter("Resamples", 10000);
  await app.page.getByRole("button", { name: "Run the bootstrap" }).click();
  assert.equal(await app.page.locator(".outdated").count(), 0);
  await app.press("Cancel", app.card("Bootstrap"));
  assert.equal(await app.card("Intervals of the loadings").count(), 0);

  await app.enter("Resamples", 1000);
  await crashNextJob(app);
  await app.press("Run the bootstrap");
  await app.card("Bootstrap").getByRole("alert").getByText("stopped unexpectedly").waitFor();
  await app.press("Run the bootstrap");
  const found = await intervals();
  // Two sets of 1,000 resamples differ by chance, most in the long tails.
  assertNear(found, R.lower.map((row, item) => row.map((lower, factor) => [lower, R.upper[item][factor]])), 0.05);
  assert.equal((await app.table(app.card("Bootstrap"))).x5[2], "100%");

  await inNaming(app, async () => {
    await app.press("Reflect F1");
    await app.press("Move F1 down");
  });
  await app.reload();
  assertNear(await intervals(), found.map(([[lower, upper], second, third]) => [second, [-upper, -lower], third]), 0);
  const [, correlation, , lower, upper] = (await app.table(app.card("Intervals of the factor correlations"))).F2.map(number);
  assert.ok(lower < correlation && correlation < upper && correlation < 0);

  await app.choose("Rotation", "Varimax");
  assert.doesNotMatch(await app.card("Loadings").locator("table").textContent(), /\[/);
  assert.equal(await app.card("Intervals of the loadings").count(), 0);
});

appTest("polychorics say why there is no χ², and offer DWLS", async (app) => {
  await app.openFile("ratings.csv", ratings({ rows: 300, items: 9 }));
  await app.choose("Correlation", "Polychoric");
  assert.equal((await app.table(app.card("Fit")))["χ²"], undefined);
  await app.press("Switch to DWLS");
  assert.match((await app.table(app.card("Fit")))["χ²"][2], /df = 12/);
});

appTest("random data are met calmly, with an offer", async (app) => {
  await app.openFile("noise.csv", ratings({ rows: 400, items: 10, loading: 0 }));
  assert.equal(await app.page.locator("main").getByRole("alert").count(), 0);
  await app.press("Fit one factor anyway");
  assert.deepEqual(await headings(app), ["F1"]);
});

appTest("hostile names stay text on screen, in the highlighting and in CSV", async (app) => {
  const breakOut = '"]{}*{display:none}';
  await app.openFile("names.csv", file("public/samples/holzinger.csv").toString().replace("x1,x2,x3", `<b>x</b>,=1+1,"${breakOut.replace('"', '""')}"`));
  await inNaming(app, async () => {
    await app.enter("Name of F1", "<b>x</b>");
    await app.enter("Name of F2", "=1+1");
  });
  const card = app.card("Loadings");
  assert.deepEqual(await headings(app), ["<b>x</b>", "=1+1", "F3"]);
  await card.locator(".group", { hasText: "=1+1" }).hover();
  assert.deepEqual(await lit(app, card), [breakOut, "<b>x</b>", "=1+1"]);
  assert.equal(await app.page.locator("b", { hasText: /^x$/ }).count(), 0);
  const text = await csv(app, "Loadings");
  assert.match(text, /^\ufeffItem,<b>x<\/b>,'=1\+1,F3/);
  assert.match(text, /\n'=1\+1,/);
});

appTest("the settings change the decimals and the colours, and are kept", async (app) => {
  await app.openSample(ABILITIES);
  const shade = () => app.card("Loadings").locator(".heat:not(.faded)").first().evaluate((cell) => getComputedStyle(cell).backgroundColor);
  const before = await shade();
  await app.press("Settings");
  await pick(app, "4");
  await pick(app, "Vivid");
  await app.reload();
  assertNear(await loadings(app), R.pattern, 0.001);
  assert.notEqual(await shade(), before);
});

for (const colorScheme of ["light", "dark"]) {
  appTest(`two models have no serious accessibility findings in ${colorScheme}`, async (app) => {
    await app.openSample(ABILITIES);
    await app.tab("Stability");
    await app.press("Run the bootstrap");
    await app.tab("Compare");
    await app.press("2 factors", app.card("Compare two models"));
    await app.card("Loadings").first().locator("[data-item=x5]").click();
    for (const tab of ["Fit", "Items", "Stability", "Compare"]) {
      await app.tab(tab);
      assert.deepEqual(await app.accessibilityFindings(), [], tab);
    }
    await inNaming(app, async () => assert.deepEqual(await app.accessibilityFindings(), []));
  }, { colorScheme });
}

appTest("a warning calls a factor by its name, and the tabs and the intervals fit", async (app) => {
  await app.openSample(ABILITIES);
  await app.enter("Factors", 5);
  const warning = app.page.locator(".headings .message", { hasText: "fewer than three items" });
  const [label] = (await warning.textContent()).trim().match(/^F\d/);
  await inNaming(app, () => app.enter(`Name of ${label}`, "Thin"));
  assert.match(await warning.textContent(), /^\s*Thin, F\d.* have fewer than three items each/);

  const tops = await app.page.getByRole("tab").evaluateAll((tabs) => tabs.map((tab) => tab.offsetTop));
  assert.equal(new Set(tops).size, 1);
  await app.tab("Stability");
  await app.enter("Resamples", 100);
  await app.press("Run the bootstrap");
  await app.card("Loadings").getByRole("columnheader", { name: "Stays" }).waitFor();
  const overflows = await app.page.locator(".matrix .table, [role=tablist]").evaluateAll((all) => all.map((each) => each.scrollWidth - each.clientWidth));
  assert.deepEqual(overflows, [0, 0]);
});
