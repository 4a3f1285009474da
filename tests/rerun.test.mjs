// The Report page's R script and SPSS syntax. tests/external runs them.
import assert from "node:assert/strict";
import { appTest, file } from "./support/app.mjs";
import { unzip } from "./support/zip.mjs";

appTest("the script is shown, copied, and downloaded with the data", async (app) => {
  const rows = file("public/samples/holzinger.csv").toString().trim().split("\n").slice(1).map((line) => line.split(",").slice(2).join(","));
  await app.openFile("tests.csv", ["<b>x1</b>,x2,x3,x4,x5,x6,x7,x8,x9", ...rows].join("\n"));
  await app.goTo("Report");
  const card = app.card("Reproduce in R or SPSS");
  await card.getByText("Read the script").click();
  const shown = () => card.getByRole("group", { name: "Script" }).textContent();
  const script = await shown();
  assert.match(script, /b_x1_b = "<b>x1<\/b>"[^]*psych::fa\([^]*method = "oblimin"/);
  await app.press("Copy script", card);
  assert.equal(await app.page.evaluate(() => navigator.clipboard.readText()), script);

  const { name, content } = await app.download(() => app.press("Download script and data", card));
  const files = unzip(content);
  assert.match(name, /-script\.zip$/);
  assert.deepEqual(Object.keys(files).sort(), ["analysis.R", "analysis.sps", "data.csv", "factorflow.csv"]);
  assert.equal(files["analysis.R"], script);
  assert.deepEqual(files["data.csv"].trim().split("\n").slice(1), rows);

  await card.getByRole("radio", { name: "SPSS" }).check();
  assert.match(await shown(), /\/EXTRACTION=ULS/);
  assert.deepEqual(await app.accessibilityFindings(), []);
}, { permissions: ["clipboard-read", "clipboard-write"] });

appTest("a confirmatory model and its test of invariance each have a script, in R only", async (app) => {
  await app.openSample("Holzinger");
  await app.goTo("Confirm");
  await app.press(/The items' tags/);
  await app.choose("Groups", "school");
  await app.goTo("Report");
  const card = app.card("Reproduce in R or SPSS");
  await card.getByLabel("Analysis").selectOption({ index: 1 });
  await card.locator("pre", { hasText: "fit <- lavaan::cfa(" }).waitFor({ state: "attached" });
  await card.getByLabel("Analysis").selectOption({ index: 2 });
  await card.locator("pre", { hasText: 'groups <- c("Pasteur", "Grant-White")' }).waitFor({ state: "attached" });
  await card.getByRole("radio", { name: "SPSS" }).check();
  await card.getByText("SPSS Statistics has no confirmatory factor analysis.").waitFor();
  assert.ok(await card.getByRole("button", { name: "Copy script" }).isDisabled());
});
