// Project files: the round trip, what is left out, what is refused, and the formats of earlier releases.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { App, appTest, assertNear, file, number, reference } from "./support/app.mjs";
import { ratings } from "./support/data.mjs";
import { TESTS, pasteLoadings } from "./support/holzinger.mjs";
import { connect } from "./support/interpretation.mjs";
import { HOSTILE, buildProject, readDatabase, rename, results, saveFile, writeDatabase } from "./support/projects.mjs";
import { unzip, zip } from "./support/zip.mjs";

const RECORD = "factorflow.json";

/** Runs `body` in a profile that has no project and no encoder. */
async function elsewhere(app, body) {
  const context = await app.page.context().browser().newContext({ viewport: app.page.viewportSize(), serviceWorkers: "block" });
  const other = new App(await context.newPage(), app.url);
  await other.start();
  await body(other).finally(() => context.close());
  app.faults.push(...other.faults);
}

appTest("a project file gives the same numbers elsewhere, with its rows or without, and holds no key", async (app) => {
  await buildProject(app);
  await rename(app, HOSTILE);
  await app.tab("Meaning");
  await connect(app, { provider: "Groq", key: "secret-key" });
  await app.page.getByLabel(/Remember/).check();
  await app.page.keyboard.press("Escape");
  await app.tab("Stability");
  const expected = await results(app);
  assert.ok(expected.models[1].heads.includes(HOSTILE) && expected.labels.length === 3 && expected.bootstrap.x1);

  for (const rows of [true, false]) {
    const { name, content } = await saveFile(app, { rows });
    assert.match(name, /^[\w-]+\.factorflow$/);
    const parts = unzip(content);
    assert.ok(!JSON.stringify(parts).includes("secret-key"));
    assert.equal(parts.data === String(file("public/samples/holzinger.csv")), rows);
    await elsewhere(app, async (other) => {
      await other.openFile("renamed.csv", content);
      await other.reload();
      assert.equal(await other.page.locator(".project-button").innerText(), HOSTILE);
      assert.deepEqual(await results(other), expected);
      assert.equal(await other.page.locator("img[src=x]").count(), 0);
    });
  }
});

appTest("without its rows, a file quotes no respondent, and every page says what it lacks", async (app) => {
  const line = (cells, row) => (row ? `person${row}@example.org,${row === 5 ? "I live at 12 Elm St" : ""},${row === 9 ? cells.replace(/^\d/, "call 555-0100") : cells}` : `email,comment,${cells}`);
  await app.openFile("survey.csv", ratings({ rows: 45, items: 6, factors: 2, loading: 0.85 }).split("\n").map(line).join("\n"));
  const parts = unzip((await saveFile(app)).content);
  const record = JSON.parse(parts[RECORD]);
  record.project.filters = [{ rule: "values", variable: "email", keep: Array.from({ length: 40 }, (_, row) => `person${row + 1}@example.org`) }];
  await app.openFile("filtered.factorflow", zip({ ...parts, [RECORD]: JSON.stringify(record) }));
  const loadings = await app.table(app.card("Loadings"));

  const { content } = await saveFile(app, { rows: false });
  assert.doesNotMatch(JSON.stringify(unzip(content)), /example\.org|Elm|555-/);
  await app.openFile("shared.factorflow", content);
  assert.deepEqual(await app.table(app.card("Loadings")), loadings);
  for (const page of await app.page.getByRole("navigation", { name: "Pages" }).getByRole("link").allTextContents()) {
    await app.goTo(page);
    for (const tab of await app.page.getByRole("tab").allTextContents()) {
      await app.tab(tab);
      assert.deepEqual(await app.page.locator(".failure").allTextContents(), [], `${page}, ${tab}`);
    }
  }
  await app.goTo("Report");
  assert.match(await app.page.getByRole("main").textContent(), /held 45 cases.*Screening removed the cases in which email was not withheld values 1\./);
  await app.goTo("Data");
  await app.page.getByText("This project was saved without its rows").waitFor();
});

appTest("a project of pasted loadings is saved, and opens by a drop", async (app) => {
  await pasteLoadings(app, ["One", "Two"], TESTS.map((_, item) => (item % 2 ? [0.7, 0.1] : [0.2, 0.6])));
  const loadings = await app.table(app.card("Loadings"));
  await app.page.locator(".project-button").click();
  await app.press("Save as a project file…");
  assert.deepEqual(await app.accessibilityFindings(), []);
  const { content } = await app.download(() => app.press("Save file"));
  await app.page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, [...content]);
  await app.page.locator(".project-button", { hasText: "(2)" }).waitFor();
  assert.deepEqual(await app.table(app.card("Loadings")), loadings);
});

appTest("a damaged file, a newer one and a bomb are refused, and nothing stored changes", async (app) => {
  const whole = file("tests/stored/format-1/with-rows.factorflow");
  const [parts, shared] = [whole, file("tests/stored/format-1/without-rows.factorflow")].map(unzip);
  await app.openFile("whole.factorflow", whole);
  const before = await readDatabase(app);
  const flipped = (place) => whole.map((byte, at) => (at === place ? byte ^ 1 : byte));
  const refusals = [
    [flipped(whole.length - 1000), /damaged/],
    [flipped(whole.lastIndexOf("PK\x01\x02") + 16), /damaged.*checksum/],
    [whole.subarray(0, 5000), /damaged or incomplete/],
    ["a,b\n1,2", /damaged/],
    [zip({ [RECORD]: parts[RECORD] }), /damaged/],
    [zip({ ...parts, [RECORD]: '{"format":999}' }), /newer FactorFlow/],
    [zip({ ...shared, data: '{"factorflowSummary":999}' }), /newer FactorFlow/],
    [zip(parts, 4e9), /up to 100 MB/],
  ];
  for (const [index, [content, cause]] of refusals.entries()) {
    await app.pick(`${index}.factorflow`, content);
    await app.page.getByRole("alert").getByText(cause).waitFor();
    await app.press("Dismiss");
  }
  assert.deepEqual(await readDatabase(app), before);
});

/** Later releases may word or round a result otherwise, so only the loadings' values and the user's own texts must stay. */
function assertWhole(shown, recorded) {
  const values = ({ loadings }) => TESTS.map((name) => loadings[name].slice(0, 2).map(Number.parseFloat));
  const plain = (models) => JSON.parse(JSON.stringify(models).replaceAll("−", "-"));
  assertNear(plain(shown.models).map(values), plain(recorded.models).map(values), 0.001, "the loadings");
  assert.ok(shown.models[1].heads.includes(HOSTILE));
  assert.deepEqual([shown.tab, shown.labels, shown.bootstrap], [recorded.tab, recorded.labels, recorded.bootstrap]);
  const lavaan = reference("confirm").invariance.mlr.expected.steps.map(({ fit }) => fit.chiSquare);
  assertNear(Object.values(shown.invariance).map(([chiSquare]) => number(chiSquare)), lavaan, 0.011, "χ²");
}

for (const format of readdirSync(new URL("stored", import.meta.url)).filter((name) => name.startsWith("format-"))) {
  const stored = (name) => file(`tests/stored/${format}/${name}`);
  const recorded = JSON.parse(stored("results.json"));

  appTest(`a database of ${format} opens whole`, async (app) => {
    await writeDatabase(app, JSON.parse(stored("database.json")));
    await app.start("#/dashboard");
    await app.card("Loadings").waitFor();
    assert.match(Object.values(await app.table(app.card("Loadings")))[0][0], /\.\d{4}/, "the setting of four decimals");
    await app.tab("Meaning");
    await app.press(/^Interpret /);
    assert.equal(await app.page.getByLabel("API key", { exact: true }).inputValue(), "not-a-real-key");
    await app.page.keyboard.press("Escape");
    await app.tab("Stability");
    assertWhole(await results(app), recorded);
  });

  for (const name of ["with-rows", "without-rows"]) {
    appTest(`a project file of ${format} ${name.replace("-", " ")} opens whole`, async (app) => {
      await app.openFile(name, stored(`${name}.factorflow`));
      assertWhole(await results(app), recorded);
    });
  }
}
