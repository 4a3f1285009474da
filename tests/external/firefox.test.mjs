// The main job in Firefox. Needs firefox-esr or firefox, and unzip.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "../../scripts/server.mjs";
import { ROOT } from "../../scripts/shell.mjs";
import { assertNear, number, reference } from "../support/app.mjs";
import { Firefox } from "../support/firefox.mjs";
import { ON_SCREEN, TESTS } from "../support/holzinger.mjs";

async function assertShowsRLoadings(firefox) {
  const byItem = (rows) => Object.fromEntries(rows.map((row) => [row.dataset.item, [...row.cells].slice(1, -1).map((cell) => cell.textContent)]));
  const shown = await firefox.read('section[aria-label="Loadings"] tr[data-item]', byItem);
  assertNear(TESTS.map((name) => shown[name].map(number)), reference("main-job").threeOblimin, ON_SCREEN);
}

test("Firefox takes a file to R's loadings and a Word report", { timeout: 300_000 }, async (t) => {
  const [site, firefox] = [await serve(0, "/course/tool/"), new Firefox()];
  t.after(() => firefox.close().finally(site.close));
  await firefox.start(site.url);
  const element = await firefox.element(".drop-zone input[type=file]");
  await firefox.send("input.setFiles", { element, files: [join(ROOT, "public/samples/holzinger.csv")] });
  await assertShowsRLoadings(firefox);
  await firefox.send("browsingContext.reload", { wait: "complete" });
  await assertShowsRLoadings(firefox);

  await firefox.click(".project-button");
  await firefox.element(".menu:popover-open", "Rename this project");
  const [button, menu] = await firefox.read(".project-button, .menu:popover-open", (both) => both.map((each) => each.getBoundingClientRect()));
  assertNear([menu.left, menu.top], [button.left, button.bottom], 12, "the menu's corner");

  await firefox.click("nav a", "Diagnostics");
  await firefox.element('[aria-label="Scree plot"]');
  const inAccentColour = ([canvas]) => {
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return pixels.filter((pixel) => pixel === 0xff70660b).length;
  };
  assert.ok((await firefox.read('[aria-label="Scree plot"] canvas', inAccentColour)) > 9 * 30, "nine dots are drawn");

  await firefox.click("nav a", "Report");
  await firefox.element('.sheet[aria-busy="false"]');
  const word = await firefox.download(() => firefox.click("button", "Word"));
  assert.match(execFileSync("unzip", ["-p", word, "word/document.xml"]).toString(), /301 cases/);
  assert.equal(execFileSync("unzip", ["-Z1", word]).toString().match(/media\/\w+\.png/g).length, 2);
  assert.deepEqual(firefox.faults, []);
});
