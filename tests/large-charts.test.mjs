// Charts with more cells, points or height than can be drawn one mark at a time.
import assert from "node:assert/strict";
import { appTest, assertNear, number, reference } from "./support/app.mjs";
import { label, labels } from "./support/charts.mjs";
import { ratings } from "./support/data.mjs";
import { ON_SCREEN, SAMPLE } from "./support/holzinger.mjs";

appTest("the heatmap's cells have their colours and their tooltips", async (app) => {
  await app.openSample(SAMPLE);
  await app.goTo("Diagnostics");
  await app.choose("Kind", "Spearman");
  const card = app.card("Correlations");
  const [{ x }, { y }] = [await label(app, card, "x1"), await label(app, card, "x2")];
  await app.page.mouse.move(x, y);
  const [column, row, value] = (await card.getByRole("tooltip").textContent()).split("\n");
  assert.deepEqual([column.slice(0, 2), row.slice(0, 2)], ["x1", "x2"]);
  assertNear(number(value), reference("pages").spearman, ON_SCREEN);

  // Beside the number, the cell is the positive colour, #4a97dc, at the correlation's strength over white.
  const [red] = await card.locator("canvas").evaluate((canvas, [x, y]) => {
    const { left, top } = canvas.getBoundingClientRect();
    return canvas.getContext("2d").getImageData(x - left + 30, y - top, 1, 1).data.values().toArray();
  }, [x, y]);
  assertNear(red, 255 - number(value) * (255 - 0x4a), 4);
});

appTest("a tall diagram draws what is scrolled to, and prints and downloads whole", async (app) => {
  await app.openFile("long.csv", ratings({ rows: 1500, items: 240, factors: 3 }));
  await app.tab("Structure");
  const card = app.card("Path diagram");
  const items = async () => (await labels(app, card)).filter(({ text }) => /^Q\d+$/.test(text));
  await items();
  const seen = new Set();
  for (const block of ["start", "end"]) {
    await card.locator(".chart").evaluate((chart, block) => chart.scrollIntoView({ block }), block);
    await app.settled();
    const onScreen = (await items()).filter(({ y }) => y > 0 && y < 900);
    assert.ok(onScreen.length > 15 && onScreen.every(({ text }) => !seen.has(text)), `${onScreen.length} items at the ${block}`);
    onScreen.forEach(({ text }) => seen.add(text));
    const middle = onScreen[onScreen.length >> 1];
    await app.page.mouse.move(middle.x, middle.y);
    assert.equal((await card.getByRole("tooltip").textContent()).match(/Q\d+/)[0], middle.text);
  }
  await card.locator(".chart").evaluate((chart) => {
    const undrawn = () => document.querySelectorAll(".chart:empty").length;
    addEventListener("beforeprint", () => Object.assign(globalThis, { printed: chart.textContent, undrawn: undrawn() }));
  });
  await app.page.pdf({ pageRanges: "1" });
  assert.equal((await app.page.evaluate(() => globalThis.printed)).match(/Q\d+/g).length, 240);
  assert.equal(await app.page.evaluate(() => globalThis.undrawn), 0);
  await app.press("Export: Path diagram");
  const { content } = await app.download(() => app.press("Download SVG"));
  assert.equal(content.toString().match(/>Q\d+</g).length, 240);
});

appTest("a scatter plot puts a point where its axes say, with its count", async (app) => {
  const rows = [[1, 2, 1], [2, 1, 3], [3, 4, 2], [4, 3, 5], [5, 5, 4], [2, 2, 2], [4, 5, 3], [4, 5, 4], [4, 5, 5], [1, 1, 2], [3, 3, 3]];
  await app.openFile("few.csv", ["a,b,c", ...rows].join("\n"));
  await app.goTo("Data");
  await app.tab("Scatter");
  const card = app.card("Scatter plot");
  const ticks = await labels(app, card);
  const [across] = ticks.filter(({ text }) => text === "4").sort((a, b) => b.y - a.y);
  const [up] = ticks.filter(({ text }) => text === "5").sort((a, b) => a.x - b.x);
  await app.page.mouse.move(across.x, up.y);
  assert.equal(await card.getByRole("tooltip").textContent(), "a: 4\nb: 5\n3 rows");
});
