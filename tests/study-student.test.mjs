// A student without statistics takes a Google Forms export to a Word report, by following what the pages say.
import assert from "node:assert/strict";
import { appTest, assertNear, number, reference } from "./support/app.mjs";
import { ON_SCREEN } from "./support/holzinger.mjs";
import { download, openReport, prose, table } from "./support/report.mjs";
import { WORDING, assertLoadings, dropWeakItem, googleForm } from "./support/studies.mjs";

const R = reference("studies").student;
const LOADINGS = Object.fromEntries(Object.entries(R.loadings).map(([item, row]) => [WORDING[item], row]));
/** What the student calls the factor that shows each item. */
const NAMES = { N1: "Irritability", E2: "Shyness", A2: "Warmth", C4: "Diligence", O3: "Curiosity" };

const reading = (app, title) => app.card(title).locator(".reading").textContent();

appTest("a student goes from a Google Forms export to a Word report", async (app) => {
  await app.openFile("Personality survey (Responses).csv", googleForm());
  assert.match(await app.page.locator(".about-data").textContent(), /400 rows × 25 items/);
  await app.page.getByText("not all have two items of their own, so 5 is recommended").waitFor();

  await app.goTo("Diagnostics");
  assertNear(number((await app.table(app.card("Can these data be factored?"))).KMO[0]), R.kmo, ON_SCREEN);
  assert.match(await reading(app, "Can these data be factored?"), /^Yes/);
  assert.doesNotMatch(await reading(app, "Can these data be factored?"), /small/);
  assert.doesNotMatch(await app.card("Advice").textContent(), /Use \d factors/);

  assert.equal((await app.table(app.card("Weak items")))[WORDING.O2][1], "low communality");
  await dropWeakItem(app, WORDING.O2);
  await app.page.getByRole("navigation", { name: "Next step" }).getByRole("link", { name: "Dashboard" }).click();
  await assertLoadings(app, LOADINGS);

  await app.press("Name factors");
  const dialog = app.page.getByRole("dialog");
  for (const [item, name] of Object.entries(NAMES)) await app.enter(/^Name of/, name, dialog.locator(".naming > li", { hasText: WORDING[item] }));
  const isCut = (parts) => parts.some((part) => part.scrollWidth > part.clientWidth);
  assert.equal(await dialog.locator(".item > *").evaluateAll(isCut), false);
  await app.press("Done");

  await openReport(app);
  const text = await prose(app.page);
  assert.match(text, /^Factor Analysis of Personality survey \(Responses\) ?Method/);
  assert.match(text, /coded from 1 \(Strongly disagree\) to 6 \(Strongly agree\)/);
  assert.match(text, /“Avoid difficult reading material”/);
  assert.match(text, /Irritability by “Get angry easily”, “Get irritated easily”/);
  assertNear((await table(app.page, "Pattern Loadings"))[WORDING.N1].slice(0, 5).map(number), R.loadings.N1, ON_SCREEN);
  const word = await download(app, "Word");
  assert.equal(word.name, "factor-analysis-of-personality-survey-responses.docx");
  assert.ok(word.content.includes("word/document.xml"));
});
