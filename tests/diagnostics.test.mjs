// The Diagnostics page.
import assert from "node:assert/strict";
import { appTest, assertNear, file, number, reference } from "./support/app.mjs";
import { labels, shapes } from "./support/charts.mjs";
import { ON_SCREEN, SAMPLE, TESTS, numbers } from "./support/holzinger.mjs";

const R = reference("pages");
const FACTORABLE = "Can these data be factored?";
const kmo = async (app) => (await numbers(app, FACTORABLE, ["KMO"], 1))[0][0];
const modelNames = (app) => app.page.locator(".models .model strong").allTextContents();

async function diagnose(app, sample) {
  await app.openSample(sample);
  await app.goTo("Diagnostics");
}

/** The first correlation, from the heatmap's table. */
async function firstCorrelation(app, second) {
  await app.press("Export: Correlations");
  await app.press("Show as a table");
  return (await numbers(app, "Correlations", [second], 1))[0][0];
}

appTest("the checks equal R's, and a click in the table of fits makes that model", async (app) => {
  await diagnose(app, SAMPLE);
  const [bartlett, determinant, needed] = await numbers(app, FACTORABLE, ["Bartlett's χ²", "Determinant", "Rows needed"], 1);
  assertNear(bartlett[0], R.bartlett, ON_SCREEN);
  assertNear(determinant[0], R.determinant, 0.00006);
  assert.deepEqual(needed, [1300]);
  assertNear((await numbers(app, "Sampling adequacy of each item", TESTS, 1)).flat(), R.msa, ON_SCREEN);
  assertNear(await numbers(app, "Are the data normal?", ["Mardia's kurtosis"], 1), [[R.kurtosis]], ON_SCREEN);
  await app.choose("Kind", "Spearman");
  assertNear(await firstCorrelation(app, "x2"), R.spearman, ON_SCREEN);

  const bic = app.card("How many factors?").getByRole("row", { name: /^BIC/ });
  await app.press("Run", bic);
  await bic.getByRole("cell", { name: "3", exact: true }).waitFor();
  const fits = await numbers(app, "Fit by number of factors", ["1", "2", "3"], 2);
  assertNear(fits.map((row) => row[1]), R.chiSquare, 0.03);
  // Whatever happens to be scrolled half under the toolbar would count as too small a target.
  await app.page.evaluate(() => scrollTo(0, 0));
  assert.deepEqual(await app.accessibilityFindings(), []);

  await app.press("Fit 2");
  await app.press("Fit 3");
  assert.deepEqual(await modelNames(app), ["3 factors", "2 factors"]);
});

appTest("a weak item is dropped and restored, and advice is applied", async (app) => {
  await diagnose(app, "Big Five personality");
  await app.enter("Factors", 5);
  await app.press("Drop", app.card("Weak items").locator("[data-item=A1]"));
  assertNear(await kmo(app), R.kmoWithoutA1, ON_SCREEN);
  assert.equal((await app.table(app.card("Weak items"))).A1, undefined);
  await app.reload();
  await app.press("Restore A1");
  assert.match((await app.table(app.card("Weak items"))).A1[1], /low communality/);

  await app.press("Use polychoric correlations");
  assertNear(await firstCorrelation(app, "A2"), R.polychoric, ON_SCREEN);
  assert.doesNotMatch(await app.card("Fit by number of factors").locator("thead").textContent(), /RMSEA/);
  await app.card("Advice").getByRole("button", { name: /Use DWLS/ }).waitFor();
});

appTest("a trial changes no model, and stands in where there is none", async (app) => {
  await diagnose(app, SAMPLE);
  const whole = await kmo(app);
  await app.page.getByRole("radio", { name: "Try other choices" }).check();
  await app.page.locator("summary", { hasText: "Variables" }).click();
  await app.page.getByRole("checkbox", { name: "x9" }).uncheck();
  assertNear(await kmo(app), R.kmoWithoutX9, ON_SCREEN);
  assert.match(await app.page.locator(".subject").textContent(), /^Trial.*8 variables/);
  await app.press("Back to “3 factors”");
  assert.equal(await kmo(app), whole);

  await app.press("Actions for 3 factors");
  await app.press("Delete");
  assert.match(await app.page.locator(".subject").textContent(), /^Trial/);
  await app.press("Keep as a model");
  assert.deepEqual(await modelNames(app), ["3 factors"]);
});

appTest("a matrix says what needs the rows or the sample size", async (app) => {
  await app.openFile("harman.csv", file("tests/data/harman74.csv"));
  await app.goTo("Diagnostics");
  assert.match(await app.card("Are the data normal?").textContent(), /need the rows/);
  assert.match((await app.table(app.card(FACTORABLE)))["Bartlett's χ²"][2], /sample size/);
  assert.ok(number((await app.table(app.card(FACTORABLE))).KMO[0]) > 0.8);
});

appTest("the scree plot puts R's eigenvalues where its axis says, and names them on hover", async (app) => {
  await diagnose(app, SAMPLE);
  const [card, { eigenvalues }] = [app.card("Scree plot"), reference("dashboard")];
  const { points } = (await shapes(app, card)).find(({ points }) => points?.length === TESTS.length);
  const ticks = (await labels(app, card)).toSorted((a, b) => a.x - b.x);
  const [one, three] = ["1", "3"].map((value) => ticks.find(({ text }) => text === value).y);
  assertNear(points.map(([, y]) => 1 + (2 * (y - one)) / (three - one)), eigenvalues, 0.02);
  await app.page.mouse.move(...points[1]);
  const [factor, observed] = (await card.getByRole("tooltip").textContent()).split("\n");
  assert.equal(factor, "Factor 2");
  assertNear(number(observed.replace("Observed: ", "")), eigenvalues[1], ON_SCREEN);
});
