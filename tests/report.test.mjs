// The Report page, its downloads, and tables as LaTeX and Markdown.
import assert from "node:assert/strict";
import { appTest, assertNear, file, number, reference } from "./support/app.mjs";
import { ON_SCREEN, SAMPLE, TESTS, pasteLoadings } from "./support/holzinger.mjs";
import { HOSTILE, composed, download, include, openReport, prose, table, withHostileNames } from "./support/report.mjs";
import { holdWorkers } from "./support/workers.mjs";

const R = reference("main-job");
const HOLZINGER = file("public/samples/holzinger.csv");
const stated = (text, pattern) => number(text.match(pattern)[1]);

async function assertSays(app, ...sentences) {
  const text = await prose(app.page);
  sentences.forEach((sentence) => assert.ok(text.includes(sentence), `no “${sentence}” in ${text}`));
  return text;
}

appTest("one click gives a report with R's numbers, which follows the model and keeps its choices", async (app) => {
  const requested = [];
  app.page.on("request", (request) => requested.push(request.url()));
  await app.openFile("abilities.csv", HOLZINGER);
  await openReport(app);
  const text = await assertSays(app, "301 cases", "id (identifier)", "chosen by parallel analysis", "minimum residual", "oblique oblimin", "random seed 1", "Horn, J. L. (1965)");
  assertNear([stated(text, /KMO measure was (\S+)/), stated(text, /χ²\(12\) = ([\d.]+)/)], [R.kmo, R.threeChiSquare], 0.02);
  const loadings = await table(app.page, "Pattern Loadings");
  assertNear(TESTS.map((name) => loadings[name].slice(0, 3).map(number)), R.threeOblimin, ON_SCREEN);
  assert.equal(await app.page.locator(".paper td b").count(), R.threeOblimin.flat().filter((loading) => Math.abs(loading) >= 0.3).length);
  assert.deepEqual(await app.accessibilityFindings(), []);

  assert.ok(!requested.some((url) => url.endsWith("office_bg.wasm")));
  const [release, saved] = [await holdWorkers(app), []];
  app.page.on("download", (download) => saved.push(download.suggestedFilename()));
  await app.page.getByRole("button", { name: "Download Excel" }).click();
  await app.press("Cancel");
  await release();
  const [word, excel] = [await download(app, "Word"), await download(app, "Excel")];
  assert.deepEqual(saved, ["factor-analysis-of-abilities.docx", "factor-analysis-of-abilities.xlsx"]);
  assert.equal(new Set(word.content.toString("latin1").match(/word\/media\/\w+\.png/g)).size, 2);
  assert.ok(excel.content.includes("xl/worksheets/sheet5.xml"));

  await include(app, "Scree plot", false);
  await app.enter("Title", "Nine tests");
  await app.goTo("Dashboard");
  await app.press("Fewer factors");
  await app.choose("Rotation", "Varimax");
  await openReport(app);
  await app.reload();
  await composed(app);
  const changed = await assertSays(app, "Nine tests Method", "number of factors was set at 2. For comparison", "orthogonal varimax rotation (Kaiser, 1958) with Kaiser");
  assert.doesNotMatch(changed, /Scree|Factor Correlations|Jennrich/);

  await app.page.emulateMedia({ media: "print" });
  assert.equal(await app.page.getByRole("button").or(app.page.getByRole("link")).count(), 0);
});

appTest("a confirmatory model brings lavaan's fit and its invariance, and a failed one is named", async (app) => {
  const { request, expected } = reference("confirm").confirm.ml;
  const write = async (model) => {
    await app.goTo("Confirm");
    await app.page.getByLabel("lavaan syntax").fill(model);
    await app.page.getByLabel("lavaan syntax").blur();
  };
  await app.openSample(SAMPLE);
  await app.goTo("Confirm");
  await app.press(/An empty model/, app.page.getByRole("main"));
  await write(request.model);
  await app.tab("Invariance");
  await app.press("Across school");
  await openReport(app);
  await assertSays(app, "Model 2: Confirmatory", "across school (groups Pasteur and Grant-White; N = 301)", "holds up to the metric level");
  const [chiSquare, df, , cfi] = (await table(app.page, "Fit of the Models"))[2].map(number);
  assertNear([chiSquare, df, cfi], [expected.fit.chiSquare, expected.fit.df, expected.fit.cfi], 0.006);

  await write("f =~ x1 + absent + x3");
  await openReport(app);
  assert.match(await app.page.locator(".report .message").first().textContent(), /leaves out “1 factor”.*absent/);
  assert.doesNotMatch(await prose(app.page), /Confirmatory/);
  await app.page.getByRole("checkbox", { name: /^3 factors/ }).uncheck();
  await app.page.getByText("There is nothing to report yet").waitFor();
  assert.ok(await app.page.getByRole("button", { name: "Download Word" }).isDisabled());
});

appTest("a matrix and pasted loadings claim nothing about cases", async (app) => {
  await pasteLoadings(app, ["F1", "F2"], R.twoVarimax);
  await openReport(app);
  assert.doesNotMatch(await assertSays(app, "taken as given"), /cases|parallel|Fit was/);
  await app.openSample("Thurstone");
  await openReport(app);
  assert.doesNotMatch(await assertSays(app, "a matrix of 9 variables, based on N = 213"), /cases|missing/);
});

appTest(
  "names stay text in the HTML file, which needs nothing else, and in LaTeX and Markdown",
  async (app) => {
    await app.openFile("names.csv", withHostileNames(HOLZINGER));
    const copied = async (language) => {
      await app.press("Export: Loadings");
      await app.press(`Copy as ${language}`, app.card("Loadings"));
      await app.page.getByText(`Copied as ${language}.`).waitFor();
      return app.page.evaluate(() => navigator.clipboard.readText());
    };
    assert.match(await copied("LaTeX"), /^a\\_b \\& 50\\%\\textbackslash\{\} & \$-\$\.06 & \\textbf\{\.69\}/m);
    assert.match(await copied("Markdown"), /^\| x\\\|y \| \*\*\.85\*\* \|/m);

    await openReport(app);
    const page = await app.page.context().newPage();
    page.on("request", (request) => request.url().startsWith("data:") || app.faults.push(request.url()));
    await page.setContent((await download(app, "HTML")).content.toString());
    assert.equal(await prose(page), ` ${await prose(app.page)}`);
    const loadings = await table(page, "Pattern Loadings");
    assert.deepEqual(HOSTILE.filter((name) => name in loadings), HOSTILE);
    assert.deepEqual(await page.evaluate(() => [document.scripts.length, ...[...document.images].map((image) => image.naturalWidth > 0)]), [0, true, true]);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

appTest("the method tells of spare factors only where the model lost them", async (app) => {
  await app.start("#/report?sample=bfi");
  await app.page.locator(".paper table").first().waitFor();
  assert.doesNotMatch(await prose(app.page), /Taking away each factor/);
  await app.openSample("Big Five personality");
  await openReport(app);
  await assertSays(app, "Taking away each factor", "left 5.");
});
