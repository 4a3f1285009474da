// The site without a network, and what an update does to open tabs.
import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { assemble } from "../scripts/assemble.mjs";
import { launchChromium } from "../scripts/chromium.mjs";
import { serve } from "../scripts/server.mjs";
import { BUILT } from "../scripts/shell.mjs";
import { label } from "./support/charts.mjs";
import { assertShowsRLoadings, doMainJob, visit } from "./support/main-job.mjs";

/** A test with a host of its own, on which `publish` replaces the release with one that differs in its charts' code. */
function hostedTest(name, body) {
  test(name, { timeout: 180_000 }, async (t) => {
    const scratch = mkdtempSync(join(tmpdir(), "factorflow-"));
    const [built, site] = [join(scratch, "built"), join(scratch, "site")];
    cpSync(BUILT, built, { recursive: true });
    const publish = (label) => {
      appendFileSync(join(built, "app/chart.js"), `\nglobalThis.release = ${JSON.stringify(label)};`);
      assemble(built, site);
      return readdirSync(site).find((name) => name.startsWith("release-"));
    };
    const first = publish("first");
    const [host, browser] = await Promise.all([serve(0, "/course/tool/", site), launchChromium()]);
    t.after(() => browser.close().then(host.close).then(() => rmSync(scratch, { recursive: true })));
    const context = await browser.newContext();
    const app = await visit(context, host.url);
    await app.page.waitForFunction(() => navigator.serviceWorker.controller);
    await body({ app, context, host, site, publish, first });
  });
}

const release = (app) => app.page.evaluate(() => globalThis.release);
const storedReleases = (app) => app.page.evaluate(async () => (await caches.keys()).flatMap((name) => name.match(/release-.*/) ?? []));

/** Resolves when the browser has looked for a new release, and has stored it or given up. */
const lookForUpdate = (app) =>
  app.page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (installing && !["activated", "redundant"].includes(installing.state)) await new Promise((next) => setTimeout(next, 20));
  });

async function drawScreePlot(app) {
  await app.goTo("Diagnostics");
  assert.ok(await label(app, app.card("Scree plot"), "Random data"));
}

hostedTest("after one visit to the Overview, the site installs and works with its host gone", async ({ app, context, host }) => {
  const { errors, data } = await (await context.newCDPSession(app.page)).send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).display], [[], "standalone"]);
  await app.page.close();
  host.close();

  const offline = await visit(context, host.url);
  await offline.openSample("Holzinger–Swineford abilities");
  await assertShowsRLoadings(offline);
  await drawScreePlot(offline);
  const rows = await offline.page.evaluate(async () => {
    const { run } = await import(new URL("factorflow.js", location.href));
    return (await run({ task: "open", name: "bfi.csv", bytes: await (await fetch("samples/bfi.csv")).blob() })).rows;
  });
  assert.equal(rows, 2800);
  assert.deepEqual(offline.faults, []);
});

hostedTest("an update leaves an open tab on its own release, and starts at the next load", async ({ app, context, host, publish, first }) => {
  await doMainJob(app);
  const second = publish("second");
  await lookForUpdate(app);
  await app.page.getByText("A new version of FactorFlow is ready").waitFor();

  const newer = await visit(context, host.url);
  assert.equal(await release(newer), "second");
  await newer.page.close();
  // The host no longer has the first release, and this tab has not yet loaded ECharts from it.
  await drawScreePlot(app);
  assert.equal(await release(app), "first");
  assert.deepEqual(await storedReleases(app), [first, second]);

  await app.goTo("Dashboard");
  await app.reload();
  assert.equal(await release(app), "second");
  await assertShowsRLoadings(app);
  while ((await storedReleases(app)).length > 1) await app.settled();
  assert.deepEqual(await storedReleases(app), [second]);
  assert.deepEqual([...app.faults, ...newer.faults], []);
});

hostedTest("a release that is only partly uploaded is not taken up", async ({ app, site, publish, first }) => {
  const firstPage = readFileSync(join(site, "index.html"));
  const faults = [
    (folder) => rmSync(join(site, folder, "worker_bg.wasm")),
    () => writeFileSync(join(site, "index.html"), firstPage),
  ];
  for (const spoil of faults) {
    spoil(publish("second"));
    await lookForUpdate(app);
    await app.page.reload();
    await app.page.locator(".overview").waitFor();
    assert.equal(await release(app), "first");
  }
  assert.equal((await storedReleases(app))[0], first);
  await doMainJob(app);
});
