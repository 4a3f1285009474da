// A table that is drawn in slices, or changed in place, ends up the same as one that is drawn at once.
import assert from "node:assert/strict";
import { appTest, number } from "./support/app.mjs";
import { itemNames, ratings } from "./support/data.mjs";

const [ITEMS, FACTORS] = [150, 15];

appTest("a long matrix has every row, fades all of them, and keeps its place and focus through a refit", async (app) => {
  await app.openFile("long.csv", ratings({ rows: 1500, items: ITEMS, factors: FACTORS }));
  await app.enter("Factors", FACTORS);
  const table = app.card("Loadings").locator(".table");
  const assertFadedBelow = async (threshold) => {
    const cells = await table.locator("td.heat").evaluateAll((cells) => cells.map((cell) => [cell.textContent, cell.matches(".faded")]));
    assert.equal(cells.length, ITEMS * FACTORS);
    // On screen, a value that rounds to the threshold may be on either side of it.
    const wrong = cells.filter(([text, isFaded]) => (isFaded ? Math.abs(number(text)) > threshold : Math.abs(number(text)) < threshold));
    assert.deepEqual(wrong, []);
  };
  await assertFadedBelow(0.3);
  await app.page.getByLabel("Threshold", { exact: true }).fill("0.03");
  await app.settled();
  await assertFadedBelow(0.03);

  await table.evaluate((table) => (table.scrollTop = 2500));
  await app.choose("Rotation", "Varimax");
  assert.equal(await table.evaluate((table) => table.scrollTop), 2500);
  await assertFadedBelow(0.03);

  await table.press("PageDown");
  for (let page = 0; page < 11; page++) await app.page.keyboard.press("PageDown");
  const focusedRow = () => app.page.evaluate(() => document.activeElement.closest("tr")?.rowIndex);
  assert.equal(await focusedRow(), 120);
  await app.page.keyboard.press("Control+z");
  await app.settled();
  assert.equal(await focusedRow(), 120);
});

for (const items of [12, 60]) {
  appTest(`after any change, the tables of ${items} items are those that a fresh page draws`, async (app) => {
    await app.openFile("ratings.csv", ratings({ rows: 600, items, factors: 3 }));
    // Residuals are computed only once they have been in view.
    const tables = () => app.page.locator(".table:not([aria-label=Residuals])").evaluateAll((tables) => tables.map((table) => table.innerHTML));
    const changes = [
      () => app.choose("Rotation", "Varimax"),
      () => app.enter("Factors", 4),
      () => app.page.getByLabel("Threshold", { exact: true }).fill("0.05").then(() => app.enter("Factors", 2)),
      () => app.page.getByLabel("Extraction", { exact: true }).selectOption({ index: 1 }).then(() => app.settled()),
    ];
    for (const change of changes) {
      const before = await tables();
      await change();
      const changed = await tables();
      assert.notDeepEqual(changed, before);
      await app.goTo("Overview");
      await app.goTo("Dashboard");
      assert.deepEqual(changed, await tables());
    }
  });
}

appTest("a search goes to an item that is past the rows shown at first", async (app) => {
  await app.openFile("wide.csv", ratings({ rows: 900, items: 330, factors: 3 }));
  const table = app.card("Loadings").locator(".table");
  const shown = await table.locator("tr[data-item]").evaluateAll((rows) => rows.map((row) => row.dataset.item));
  const missing = itemNames(330).findLast((name) => !shown.includes(name));
  await app.page.getByLabel("Find items").fill(missing);
  await table.locator(`[data-item=${missing}]`).waitFor();
  await app.settled();
  const [outer, inner] = [await table.boundingBox(), await table.locator(`[data-item=${missing}]`).boundingBox()];
  assert.ok(inner.y > outer.y && inner.y < outer.y + outer.height);
});
