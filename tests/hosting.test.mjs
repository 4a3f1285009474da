// The packed site on a plain server, far from the checkout.
import assert from "node:assert/strict";
import { extname } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { launchChromium } from "../scripts/chromium.mjs";
import { listen } from "../scripts/server.mjs";
import { SITE } from "../scripts/shell.mjs";
import { zip } from "../scripts/zip.mjs";
import { assertShowsRLoadings, doMainJob, visit } from "./support/main-job.mjs";

const FOLDER = "/~lecturer/PSY%20301/efa/";
/** All that an old server knows. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

test("the zip runs the main job under any path, on a server that does not know WebAssembly", { timeout: 180_000 }, async (t) => {
  const files = unzipSync(zip(SITE));
  const { origin, close } = await listen(0, ({ url }, response) => {
    const name = url.replace(FOLDER, "") || "index.html";
    if (name in files) response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(files[name]);
    else response.writeHead(404).end();
  });
  const browser = await launchChromium();
  t.after(() => browser.close().then(close));

  const context = await browser.newContext({ serviceWorkers: "block" });
  const app = await visit(context, origin + FOLDER);
  await doMainJob(app);
  await app.reload();
  assert.ok(app.page.url().endsWith(`${FOLDER}#/dashboard`));
  await assertShowsRLoadings(app);
  assert.deepEqual(app.faults, []);
});
