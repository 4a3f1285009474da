// Files as people have them, the questions that they raise, and the Data page.
import assert from "node:assert/strict";
import { appTest, assertNear, file, number, reference } from "./support/app.mjs";
import { ratings } from "./support/data.mjs";
import { holdWorkers } from "./support/workers.mjs";

const R = reference("data-page");
/** The screen rounds to two decimals. */
const ON_SCREEN = 0.0051;
const BFI = file("public/samples/bfi.csv").toString().split("\n").map((line) => line.split(","));
/** The first 120 rows of A1 to C3, with each answer passed through `change`. */
const short = (change) =>
  BFI.slice(0, 121).map((cells, row) => cells.slice(0, 8).map((cell, column) => (row ? change(cell, row, column) : cell)).join(";")).join("\n");

const attention = (app) => app.card("To check in the data");
const dialog = (app) => app.page.getByRole("dialog");
const field = (app, label) => app.page.getByLabel(label, { exact: true });
const size = (app) => app.page.locator(".about-data strong").textContent();

async function oneComponent(app) {
  await app.enter("Factors", 1);
  await app.choose("Extraction", "Principal components");
}

async function assertLoadings(app, expected) {
  await app.goTo("Dashboard");
  const table = await app.table(app.card("Loadings"));
  for (const [name, loading] of Object.entries(expected)) assertNear(number(table[name][0]), loading, ON_SCREEN, name);
}

async function visit(app, tab) {
  await app.goTo("Data");
  await app.tab(tab);
}

appTest("a Qualtrics export and an SPSS file give R's loadings, with their wording", async (app) => {
  await app.openFile("survey.csv", file("tests/data/qualtrics-text.csv"));
  await oneComponent(app);
  await assertLoadings(app, R.qualtrics);
  await app.goTo("Data");
  assert.match(await app.card("What was read").textContent(), /8 items.*Qualtrics.*Left out.*“Strongly disagree” to “Strongly agree”/);
  await field(app, "Find a column").fill("children");
  assert.equal(await field(app, "Statement: Q1_4").inputValue(), "Love children.");

  await app.openFile("survey.sav", file("tests/data/survey.sav"));
  await oneComponent(app);
  await assertLoadings(app, R.short);
  assert.match(await app.card("Loadings").textContent(), /Love children/);
});

appTest("a pasted matrix asks for its sample size, and Ctrl+V opens rows", async (app) => {
  const lines = file("public/samples/thurstone.csv").toString().trim().split("\n").slice(1);
  await app.press("Paste data");
  await field(app, "Pasted data").fill(lines.map((line, row) => line.split(",").slice(0, row + 2).join("\t")).join("\n"));
  await app.press("Open", dialog(app));
  assert.equal(await app.page.getByRole("alert").count(), 0);
  await app.enter("Sample size", 213, attention(app));
  await attention(app).waitFor({ state: "detached" });
  await app.enter("Factors", 1);
  assertNear(number((await app.table(app.card("Fit")))["χ²"][0]), R.thurstoneChiSquare, 0.05);
  await oneComponent(app);
  await assertLoadings(app, R.thurstone);

  await app.goTo("Overview");
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), short((cell) => cell).replaceAll(";", "\t"));
  await app.page.keyboard.press("ControlOrMeta+V");
  await app.card("Loadings").waitFor();
  assert.equal(await size(app), "120 rows × 8 items");
}, { permissions: ["clipboard-write"] });

appTest("a doubtful code is put to the user, and the answer can be changed", async (app) => {
  await app.openFile("nines.csv", short((cell, row, column) => (column === 1 && [3, 7].includes(row) ? 9 : cell)));
  assert.match(await attention(app).textContent(), /9 .* 2 cells: A2 \(rows 3 and 7\)/);
  await oneComponent(app);
  await app.press("It is missing");
  await assertLoadings(app, R.ninesMissing);
  assert.equal(await attention(app).count(), 0);

  await visit(app, "Reading");
  await app.choose("Counts as", "A real value");
  await app.reload();
  await assertLoadings(app, R.ninesKept);
});

appTest("a redo that comes while its undo is still reading the file leaves the results as they were", async (app) => {
  await app.openFile("nines.csv", short((cell, row, column) => (column === 1 && [3, 7].includes(row) ? 9 : cell)));
  await oneComponent(app);
  await app.press("It is missing");
  const release = await holdWorkers(app);
  await app.page.getByRole("button", { name: /^Undo / }).click();
  await app.page.locator(".status-area .working").waitFor();
  await app.page.getByRole("button", { name: /^Redo / }).click();
  await release();
  await app.page.locator(".status-area .working").waitFor({ state: "detached" });
  await app.page.waitForFunction(() => !document.querySelector(".working"));
  await assertLoadings(app, R.ninesMissing);
});

appTest("codes and types are corrected for single columns", async (app) => {
  const [head, ...rows] = short((cell, row, column) => (row === 4 && column === 2 ? -99 : cell)).split("\n");
  await app.openFile("codes.csv", [`${head};size`, ...rows.map((line, row) => `${line};${["big", "small", "tiny"][row % 3]}`)].join("\n"));
  await app.goTo("Diagnostics");
  assert.match(await attention(app).textContent(), /missing.*99 in A3/);
  await app.press("That is right");
  await app.reload();
  assert.equal(await attention(app).count(), 0);

  await visit(app, "Items");
  await app.choose("Type: size", "Ordinal");
  await app.press("Reverse the order");
  await app.press("Use this order");
  await field(app, "Select: A2").click();
  await app.press("More", app.card("Items"));
  await app.enter("Read as missing", 4);
  await app.page.keyboard.press("Escape");
  await app.tab("Grid");
  const cells = await app.table(app.card("Grid"));
  assert.deepEqual(cells[1], ["2", "", "3", "4", "4", "2", "3", "3", "3"]);
  assert.equal(cells[4][2], "");
});

appTest("answers in an unknown language are ordered once, by keyboard", async (app) => {
  const WORDS = ["ei koskaan", "harvoin", "joskus", "melko usein", "usein", "aina"];
  await app.openFile("kysely.csv", short((cell) => WORDS[cell - 1] ?? "en osaa sanoa"));
  await app.press("Order the answers");
  await dialog(app).getByLabel("Missing: en osaa sanoa").check();
  for (const [place, word] of WORDS.entries()) {
    const steps = (await dialog(app).locator(".words").allTextContents()).indexOf(word) - place;
    await field(app, `Move up: ${word}`).focus();
    for (let step = 0; step < steps; step++) await app.page.keyboard.press("Enter");
  }
  assert.deepEqual(await app.accessibilityFindings(), []);
  await app.press("Use this order");
  await oneComponent(app);
  await assertLoadings(app, R.short);
  await visit(app, "Reading");
  assert.match(await app.card("Answers in words").textContent(), /1 ei koskaan .* 6 aina · missing: en osaa sanoa/);
});

appTest("reversing and filtering change the model, and a filter goes with its column", async (app) => {
  await app.openSample("Big Five personality");
  await oneComponent(app);
  await visit(app, "Items");
  await field(app, "Reverse-score: A1").check();
  await assertLoadings(app, R.reversed);

  await visit(app, "Rows");
  await app.press("Values of a variable");
  await app.choose("Variable", "gender");
  await app.card("Row filters").getByRole("checkbox", { name: /^1 / }).uncheck();
  await assertLoadings(app, R.women);
  assert.equal(await size(app), `${R.womenRows.toLocaleString("en")} of 2,800 rows × 25 items`);
  await visit(app, "Grid");
  assert.deepEqual((await app.page.locator(".data-grid .dropped th").allTextContents()).slice(0, 2), ["1", "5"]);

  await app.tab("Reading");
  await app.enter("Header row (0 for none)", 2);
  assert.match(await app.page.locator(".toast").textContent(), /Removed a row filter/);
  await app.press("Undo", app.page.locator(".toast"));
  await assertLoadings(app, R.women);
});

appTest("the statistics, plots and filters agree with R, and every part is accessible", async (app) => {
  await app.openSample("Big Five personality");
  await visit(app, "Statistics");
  assertNear((await app.table(app.card("Statistics"))).A2.slice(1).map(number), R.a2, ON_SCREEN);
  await app.enter("Test value", 5);
  const [, t, df, , below, above] = (await app.table(app.card("Tests against a value"))).A4.map(number);
  assertNear([t, df, below, above], R.a4Against5, ON_SCREEN);
  await app.tab("Missing values");
  assert.match(await app.card("Patterns of missing values").textContent(), new RegExp(`${R.completeRows.toLocaleString("en")} of 2,800 rows`));
  await app.tab("Scatter");
  assertNear(number((await app.card("Scatter plot").locator(".reading").textContent()).match(/correlate (\S+)/)[1]), R.a1WithA2, ON_SCREEN);

  await app.tab("Rows");
  await app.press("Share missing");
  await app.enter("Most missing allowed, %", 0);
  await app.press("Mahalanobis outliers");
  const removed = [2800 - R.completeRows, R.outliers];
  assert.deepEqual(await app.page.locator(".removed").allTextContents(), removed.map((rows) => `Leaves out ${rows} rows`));
  await app.press("Split at random");
  const half = Math.ceil((R.completeRows - R.outliers) / 2).toLocaleString("en");
  assert.match(await app.card("Split in halves").textContent(), new RegExp(`first half has ${half} rows`));

  for (const tab of await app.page.getByRole("tab").allTextContents()) {
    await app.tab(tab);
    assert.deepEqual(await app.accessibilityFindings(), [], tab);
  }
});

appTest("a range of items is picked, and given statements and tags", async (app) => {
  await app.openFile("bfi.csv", file("public/samples/bfi.csv"));
  await visit(app, "Items");
  await field(app, "Select: A3").click();
  await field(app, "Select: C2").click({ modifiers: ["Shift"] });
  await app.press("Include only these");
  assert.equal(await size(app), "2,800 rows × 5 items");
  await app.press("Select none");
  await app.press("Tag by name: A and C");

  await app.press("Load statements or tags");
  await field(app, "Statements or tags").fill("Too\nfew");
  assert.match(await dialog(app).getByRole("alert").textContent(), /2 lines for 5 variables/);
  await field(app, "Statements or tags").fill("One.\nTwo, with a comma.\nThree.\nFour.\nFive.");
  await app.press("Apply");
  await app.press("Load statements or tags");
  await dialog(app).locator("[type=file]").setInputFiles({ name: "codebook.csv", mimeType: "text/csv", buffer: Buffer.from("name,statement,tags\nC1,Exacting.,\"Work, Care\"\nC2,Perfect.,Work") });
  await app.press("Apply");
  await app.reload();
  const values = await Promise.all(["Statement: A4", "Tags: A4", "Statement: C1", "Tags: C1"].map((label) => field(app, label).inputValue()));
  assert.deepEqual(values, ["Two, with a comma.", "A", "Exacting.", "Work, Care"]);
});

appTest("a refused file opens once its reading is corrected", async (app) => {
  await app.pick("uneven.csv", "1,.5,.4\n.2,1,.3\n.4,.3,1");
  await app.press("Reading options");
  assert.deepEqual(await app.accessibilityFindings(), []);
  await app.choose("Layout", "a row per person");
  await app.press("Read again");
  await dialog(app).waitFor({ state: "hidden" });
  assert.equal(await size(app), "3 rows × 3 items");
});

appTest("the grid reaches every row of a file longer than a page can be", async (app) => {
  const rows = 200_000;
  await app.openFile("long.csv", ratings({ rows, items: 4, factors: 1 }).split("\n").map((line, row) => `${row ? `r${row}` : "id"},${line}`).join("\n"));
  await visit(app, "Grid");
  const shown = async (which) => (await app.settled(), app.page.locator(".data-grid tbody tr")[which]().locator("td").first().textContent());
  await app.enter("Go to row", 123_456);
  assert.equal(await shown("first"), "r123456");
  await app.page.locator(".data-grid").press("ArrowDown");
  assert.equal(await shown("first"), "r123457");
  await app.page.locator(".data-grid").evaluate((grid) => (grid.scrollTop = grid.scrollHeight));
  assert.equal(await shown("last"), `r${rows}`);
});

appTest("markup in names, answers and cells stays text", async (app) => {
  const markup = (mark) => `<img src=${mark} onerror=alert(1)>'`;
  const [head, ...rows] = short((cell, row, column) => (row === 2 && column === 0 ? markup("cell") : cell)).split("\n");
  await app.openFile("markup.csv", [`${head.replace("A2", markup("name"))};group`, ...rows.map((line, row) => `${line};${markup(row % 2)}`)].join("\n"));
  assert.ok((await attention(app).textContent()).includes(markup("cell")));
  await visit(app, "Rows");
  await app.press("Values of a variable");
  for (const tab of await app.page.getByRole("tab").allTextContents()) {
    await app.tab(tab);
    assert.equal(await app.page.locator("main img").count(), 0, tab);
  }
  assert.ok((await app.card("How the file is read").textContent()).includes(markup("name")));
});

appTest("a question that heads its column is shown once, and quoted in a sentence", async (app) => {
  const form = ratings({ rows: 200, items: 6, factors: 2 }).replace(/Q(\d)/g, "I often think about topic $1.");
  await app.openFile("form.csv", form);
  assert.equal(await app.card("Loadings").locator("tbody th[scope=row]", { hasText: "topic 1" }).textContent(), "I often think about topic 1.");
  await app.tab("Structure");
  assert.match(await app.card("Loading profiles").locator(".reading").textContent(), /^“I often think about topic \d” and “I/);
});
