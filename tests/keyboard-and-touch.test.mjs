// The main job without a mouse: by keyboard alone, and by touch at a tablet's widths.
import assert from "node:assert/strict";
import { appTest, assertNear, file, reference } from "./support/app.mjs";
import { ON_SCREEN } from "./support/holzinger.mjs";
import { assertShowsRLoadings, holzingerLoadings } from "./support/main-job.mjs";
import { composed } from "./support/report.mjs";

const FILE = { name: "abilities.csv", mimeType: "text/csv", buffer: file("public/samples/holzinger.csv") };
const TWO_VARIMAX = reference("main-job").twoVarimax;

const button = (app, name) => app.page.getByRole("button", { name, exact: true });
const link = (app, name) => app.page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name });

async function chooseFile(app, action) {
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), action()]);
  await chooser.setFiles(FILE);
  await app.card("Loadings").waitFor();
  await assertShowsRLoadings(app);
}

/** Moves the focus to `target` by `key` alone, and then presses `then`. */
async function reach(app, target, key, then = "Enter") {
  const element = await target.elementHandle();
  for (let presses = 0; !(await element.evaluate((element) => element.matches(":focus-visible"))); presses++) {
    assert.ok(presses < 60, `${key} does not reach ${target}`);
    await app.page.keyboard.press(key);
  }
  await app.page.keyboard.press(then);
  await app.settled();
}

appTest("the main job is done by keyboard alone", async (app) => {
  await reach(app, button(app, "Skip to the content"), "Tab");
  assert.equal(await app.page.locator("main:focus").count(), 1);
  await chooseFile(app, () => reach(app, app.page.locator(".drop-zone input[type=file]"), "Tab", "Space"));
  await reach(app, button(app, "Fewer factors"), "Tab");
  await reach(app, app.page.getByLabel("Rotation", { exact: true }), "Tab", "v");
  await reach(app, button(app, "Name factors"), "Tab");
  await reach(app, app.page.getByLabel("Name of F1"), "Tab", "V");
  await app.page.keyboard.type("erbal\n");
  await app.page.keyboard.press("Escape");
  assert.equal(await app.page.locator(".name-factors:focus").count(), 1);
  assertNear(await holzingerLoadings(app), TWO_VARIMAX, ON_SCREEN);

  await reach(app, link(app, "Report"), "Shift+Tab");
  await composed(app);
  await app.page.getByText("Verbal by x4").waitFor();
  assert.match((await app.download(() => reach(app, button(app, "Download Word"), "Tab"))).name, /\.docx$/);
});

appTest("the main job is done by touch on a tablet, held either way", async (app) => {
  const assertFits = async (width) => {
    await app.settled();
    const widths = await app.page.evaluate(() => [document.documentElement, document.querySelector(".top-bar nav")].map((each) => [each.scrollWidth, each.clientWidth]));
    assert.deepEqual(widths, [[width, width], [widths[1][1], widths[1][1]]]);
  };
  await chooseFile(app, () => app.page.getByText("Choose a file").tap());
  await app.card("Fit").scrollIntoViewIfNeeded();
  await button(app, "Sidebar").tap();
  assert.ok((await button(app, "Fewer factors").boundingBox()).y > 0, "the options open in view");
  await button(app, "Fewer factors").tap();
  await app.choose("Rotation", "Varimax");
  assertNear(await holzingerLoadings(app), TWO_VARIMAX, ON_SCREEN);

  for (const [width, height] of [[768, 1024], [1024, 768]]) {
    await app.page.setViewportSize({ width, height });
    for (const name of ["Data", "Diagnostics", "Dashboard", "Scores", "Report"]) {
      await link(app, name).tap();
      await assertFits(width);
    }
  }
  await link(app, "Data").tap();
  assert.equal(await app.page.locator(".item-table").evaluate((table) => table.scrollWidth - table.clientWidth), 0);
  await link(app, "Report").tap();
  await composed(app);
  assert.match((await app.download(() => button(app, "Download Word").tap())).name, /\.docx$/);
}, { viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true });
