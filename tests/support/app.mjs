// Drives the built site in Chromium, served under a sub-path. A test fails on any console error or outside request.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchChromium } from "../../scripts/chromium.mjs";
import { serve } from "../../scripts/server.mjs";
import { ROOT } from "../../scripts/shell.mjs";

/** Matches while anything is being read, computed or drawn. A report that waits for a request leaves that to say so. */
export const DRAWING = ".working, :is(.table, .item-table, .chart, .paced)[aria-busy=true], .sheet[aria-busy=true]:not(.outcome ~ *)";
export const BUSY = `${DRAWING}, .save-badge.saving`;

export const file = (path) => readFileSync(join(ROOT, path));
export const reference = (name) => JSON.parse(file(`tests/reference/${name}.json`));
/** "−.45" or "1,400.38" as a number. */
export const number = (text) => Number(text.replace("−", "-").replaceAll(",", ""));

export function assertNear(actual, expected, tolerance, label = "value") {
  if (Array.isArray(expected)) {
    assert.equal(actual.length, expected.length, `the length of ${label}`);
    return expected.forEach((each, index) => assertNear(actual[index], each, tolerance, `${label}[${index}]`));
  }
  assert.ok(Math.abs(actual - expected) <= tolerance, `${label} is ${actual}, expected ${expected} ± ${tolerance}`);
}

export class App {
  /** Console errors, uncaught exceptions and requests to other origins. */
  faults = [];

  constructor(page, url) {
    Object.assign(this, { page, url, origins: [new URL(url).origin] });
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("request", (request) => this.origins.includes(new URL(request.url()).origin) || this.faults.push(`request to ${request.url()}`));
  }

  async start(hash = "") {
    await this.page.goto(this.url + hash);
    await this.page.getByRole("navigation", { name: "Pages" }).waitFor();
  }

  async goTo(name) {
    await this.page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name }).click();
    await this.page.locator("nav [aria-current]", { hasText: name }).waitFor();
    await this.settled();
  }

  /** Picks a file on the Overview, without waiting for the outcome. */
  async pick(name, content) {
    await this.goTo("Overview");
    await this.page.locator(".drop-zone input[type=file]").setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  }

  async openFile(name, content) {
    await this.pick(name, content);
    await this.#leftOverview();
  }

  async openSample(title) {
    await this.goTo("Overview");
    await this.page.getByRole("button", { name: title }).click();
    await this.#leftOverview();
  }

  async #leftOverview() {
    await this.page.locator(".overview").waitFor({ state: "detached" });
    await this.settled();
  }

  async settled() {
    await this.page.evaluate(async (busy) => {
      for (let quiet = 0; quiet < 3; ) {
        await new Promise(requestAnimationFrame);
        quiet = document.querySelector(busy) ? 0 : quiet + 1;
      }
    }, BUSY);
  }

  async reload() {
    await this.settled();
    await this.page.reload();
    await this.page.locator(".project-button").waitFor();
    await this.settled();
  }

  async press(name, within = this.page) {
    await within.getByRole("button", { name, exact: typeof name === "string" }).click();
    await this.settled();
  }

  async choose(label, option, within = this.page) {
    await within.getByLabel(label, { exact: true }).selectOption({ label: option });
    await this.settled();
  }

  async enter(label, text, within = this.page) {
    await within.getByLabel(label, { exact: true }).fill(String(text));
    await this.page.keyboard.press("Enter");
    await this.settled();
  }

  /** Opens a group of the Dashboard's sections. */
  async tab(name) {
    await this.page.getByRole("tab", { name, exact: true }).click();
    await this.settled();
  }

  card(title) {
    return this.page.getByRole("region", { name: title, exact: typeof title === "string" });
  }

  /** A card's table as { heading: [cell, …] }. An item's heading is its name. */
  async table(card) {
    await card.scrollIntoViewIfNeeded();
    await this.settled();
    const rows = await card.locator("tbody tr:not(.group)").evaluateAll((rows) =>
      rows.map((row) => [row.dataset.item ?? row.cells[0].textContent, [...row.cells].slice(1).map((cell) => cell.textContent)]),
    );
    return Object.fromEntries(rows);
  }

  /** The name and content of the file that `action` downloads. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
  }

  /** What axe-core finds serious or critical on the page. */
  async accessibilityFindings() {
    // Once the page has scrolled, the sticky bars cover whichever controls happen to be under them.
    await this.page.evaluate(() => scrollTo(0, 0));
    await this.page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
    const { violations } = await this.page.evaluate(() => globalThis.axe.run({ rules: { "target-size": { enabled: true } } }));
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    return serious.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`));
  }
}

/** Starts a server and a browser. `open` gives the app in a fresh profile, after running `before` in each page. */
export async function launch() {
  const [site, browser] = await Promise.all([serve(0, "/course/tool/"), launchChromium()]);
  return {
    async open({ before, ...options } = {}) {
      const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block", ...options });
      if (before) await context.addInitScript(before);
      const app = new App(await context.newPage(), site.url);
      await app.start();
      return app;
    },
    close: () => browser.close().then(site.close),
  };
}

let launched;

/** A test that gets the app on its Overview, in a fresh profile. */
export function appTest(name, body, options) {
  if (!launched) after(async () => (await launched).close());
  launched ??= launch();
  test(name, { timeout: 180_000 }, async () => {
    const app = await (await launched).open(options);
    try {
      await body(app);
    } finally {
      await app.page.context().close();
      assert.deepEqual(app.faults, []);
    }
  });
}
