// From a file to a correct model, and what happens when the file or the options are bad.
import assert from "node:assert/strict";
import { appTest, assertNear, file, number, reference } from "./support/app.mjs";
import { label } from "./support/charts.mjs";
import { ratings, withColumn } from "./support/data.mjs";
import { ON_SCREEN, TESTS } from "./support/holzinger.mjs";
import { holzingerLoadings as loadings } from "./support/main-job.mjs";

const R = reference("main-job");
const HOLZINGER = file("public/samples/holzinger.csv");

const modelNames = (app) => app.page.locator(".models .model strong").allTextContents();

appTest("a CSV gives R's loadings, which follow the options and survive a reload", async (app) => {
  await app.openFile("abilities.csv", HOLZINGER);
  assert.match(await app.page.locator(".about-data").textContent(), /301 rows × 9 items.*Left out: id \(identifier\)/);
  assertNear(await loadings(app), R.threeOblimin, ON_SCREEN);
  assertNear(number((await app.table(app.card("Fit")))["χ²"][0]), R.threeChiSquare, 0.02);

  await app.press("Fewer factors");
  await app.choose("Rotation", "Varimax");
  assertNear(await loadings(app), R.twoVarimax, ON_SCREEN);
  await app.tab("Items");
  const communalities = await app.table(app.card("Communalities"));
  assertNear(TESTS.map((name) => number(communalities[name][0])), R.twoCommunalities, ON_SCREEN);

  await app.reload();
  assertNear(await loadings(app), R.twoVarimax, ON_SCREEN);

  await app.goTo("Diagnostics");
  assertNear(number((await app.table(app.card("Can these data be factored?"))).KMO[0]), R.kmo, ON_SCREEN);
  assert.ok(await label(app, app.card("Scree plot"), "Random data"));
});

appTest("a dropped file opens", async (app) => {
  const dataTransfer = await app.page.evaluateHandle((csv) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([csv], "dropped.csv"));
    return transfer;
  }, HOLZINGER.toString());
  await app.page.dispatchEvent(".drop-zone", "drop", { dataTransfer });
  await app.card("Loadings").waitFor();
  assertNear(await loadings(app), R.threeOblimin, ON_SCREEN);
});

appTest("a sample shows its wording, starts with its five traits, and is advised to return to them", async (app) => {
  await app.openSample("Big Five personality");
  assert.match(await app.card("Loadings").textContent(), /N1\s*Get angry easily/);
  await app.page.getByText("With 6, not all have two items of their own, so 5 is recommended").waitFor();
  await app.press("Also fit 6 factors");
  assert.deepEqual(await modelNames(app), ["5 factors", "6 factors"]);
  await app.goTo("Diagnostics");
  await app.press("Use 5 factors", app.card("Advice"));
  assert.doesNotMatch(await app.card("Advice").textContent(), /Use \d factors/);
});

appTest("right-or-wrong items get tetrachoric correlations, unless a link opens them", async (app) => {
  const methods = () => app.page.locator(".models .model").allTextContents();
  await app.openSample("ICAR");
  await app.press("Add a model");
  assert.deepEqual((await methods()).map((text) => text.includes("polychoric")), [true, true]);
  await app.start("#/dashboard?sample=ability&factors=3");
  await app.page.locator(".models .model", { hasText: "3 factors" }).waitFor();
  assert.doesNotMatch((await methods()).join(), /polychoric/);
});

appTest("random data get no model, and the reason", async (app) => {
  await app.openFile("noise.csv", ratings({ rows: 400, items: 10, loading: 0 }));
  assert.match(await app.page.locator("main").textContent(), /no factor/i);
  assert.equal(await app.card("Loadings").count(), 0);
  await app.press("More factors");
  assert.equal(await app.card("Loadings").count(), 1);
});

appTest("models are added, duplicated, renamed, deleted and brought back", async (app) => {
  await app.openSample("Holzinger–Swineford abilities");
  await app.press("Actions for 3 factors");
  await app.press("Rename");
  await app.enter("Model name", "Textbook");
  await app.press("Actions for Textbook");
  await app.press("Duplicate");
  await app.press("Add a model");
  assert.deepEqual(await modelNames(app), ["Textbook", "Textbook (copy)", "3 factors"]);

  await app.press("Actions for Textbook");
  await app.press("Delete");
  assert.deepEqual(await modelNames(app), ["Textbook (copy)", "3 factors"]);
  await app.press("Undo");
  assert.deepEqual(await modelNames(app), ["Textbook", "Textbook (copy)", "3 factors"]);
  await app.page.keyboard.press("Control+Shift+Z");
  await app.reload();
  assert.deepEqual(await modelNames(app), ["Textbook (copy)", "3 factors"]);
});

appTest("an empty file is refused, and the open project stays", async (app) => {
  await app.openFile("abilities.csv", HOLZINGER);
  await app.pick("nothing.csv", "");
  assert.match(await app.page.getByRole("alert").textContent(), /nothing\.csv.*empty/);
  await app.goTo("Dashboard");
  assertNear(await loadings(app), R.threeOblimin, ON_SCREEN);
});

appTest("a constant, a copy and too many factors are each named, and can be undone", async (app) => {
  const csv = withColumn(withColumn(ratings({ rows: 300, items: 9 }), "twin", (cells) => cells[1]), "flat", () => 3);
  const failure = () => app.page.locator("main").getByRole("alert").textContent();
  await app.openFile("trouble.csv", csv);
  assert.match(await failure(), /twin.*Q2|Q2.*twin/);
  await app.press("Drop twin");
  const fitted = await app.table(app.card("Loadings"));
  assert.equal(Object.keys(fitted).length, 9);

  await app.page.locator("summary", { hasText: "Variables" }).click();
  await app.page.getByRole("checkbox", { name: "flat" }).check();
  await app.settled();
  assert.match(await failure(), /flat/);
  assert.equal(await app.card("Loadings").count(), 0);
  await app.press("Undo adding flat", app.page.locator("main"));

  await app.enter("Factors", 7);
  assert.match(await failure(), /\b5\b/);
  await app.press("Undo changing the factors", app.page.locator("main"));
  assert.deepEqual(await app.table(app.card("Loadings")), fitted);
});
