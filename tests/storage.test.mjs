// Projects are kept in IndexedDB, and the app carries on where they cannot be.
import assert from "node:assert/strict";
import { App, appTest } from "./support/app.mjs";
import { ratings } from "./support/data.mjs";
import { SAMPLE } from "./support/holzinger.mjs";
import { readDatabase, saveFile } from "./support/projects.mjs";
import { unzip } from "./support/zip.mjs";

const projectNames = (app) => app.page.locator(".stored .projects li > .menu-item").allTextContents();
const firstModel = (app) => app.page.locator(".models .model").first().textContent();

async function anotherTab(app) {
  const other = new App(await app.page.context().newPage(), app.url);
  await other.start("#/dashboard");
  await other.page.locator(".project-button").waitFor();
  await other.settled();
  return other;
}

appTest("several projects are kept, switched between and deleted", async (app) => {
  await app.openSample("Holzinger–Swineford abilities");
  await app.choose("Rotation", "Promax");
  await app.openSample("Big Five personality");
  await app.reload();
  assert.match(await firstModel(app), /5 factors.*oblimin/);

  await app.goTo("Overview");
  assert.deepEqual(await projectNames(app), ["bfi.csv", "holzinger.csv"]);
  await app.press("holzinger.csv");
  await app.card("Loadings").waitFor();
  assert.match(await firstModel(app), /3 factors.*promax/);

  await app.goTo("Overview");
  await app.press("Delete bfi.csv");
  await app.press("Delete project");
  await app.reload();
  assert.deepEqual(await projectNames(app), ["holzinger.csv"]);
});

appTest("two tabs that change one project both keep their work", async (app) => {
  await app.openSample("Holzinger–Swineford abilities");
  const other = await anotherTab(app);
  await other.choose("Rotation", "Promax");
  await other.page.close();
  await app.choose("Rotation", "Varimax");
  assert.match(await app.page.getByRole("alert").textContent(), /Another tab/);

  await app.reload();
  assert.match(await firstModel(app), /varimax/);
  await app.goTo("Overview");
  assert.deepEqual(await projectNames(app), ["holzinger.csv (2)", "holzinger.csv"]);
  await app.press("holzinger.csv");
  await app.card("Loadings").waitFor();
  assert.match(await firstModel(app), /promax/);
});

/** While `holdJobs` is set, jobs never reach their workers, so they last until they are cancelled. */
function holdJobs(app, hold) {
  return app.page.evaluate((hold) => {
    globalThis.post ??= Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (!hold || message.kind !== "job") globalThis.post.call(this, message, ...rest);
    };
  }, hold);
}

const FAULTS = {
  blocks: () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  },
  full: () => {
    const put = IDBObjectStore.prototype.put;
    // A browser reports a full quota by aborting the transaction.
    IDBObjectStore.prototype.put = function (...args) {
      const request = put.apply(this, args);
      request.addEventListener("success", () => request.transaction.abort(), { once: true });
      return request;
    };
  },
};

for (const [fault, before] of Object.entries(FAULTS)) {
  appTest(
    `with storage that ${fault === "full" ? "is full" : fault}, the app says so, and cancelling loses nothing`,
    async (app) => {
      await app.openFile("large.csv", ratings({ rows: 8000, items: 90 }));
      assert.match(await app.page.locator("main .message.warning").first().textContent(), new RegExp(`${fault}.*carry on`));
      const fitted = await app.table(app.card("Loadings"));

      await holdJobs(app, true);
      await app.page.getByLabel("Correlation", { exact: true }).selectOption({ label: "Polychoric" });
      await app.page.getByRole("button", { name: "Cancel" }).first().click();
      await app.page.getByText("Cancelled.").first().waitFor();
      await holdJobs(app, false);
      await app.press("Undo changing the correlation", app.page.locator(".top-bar"));
      assert.deepEqual(await app.table(app.card("Loadings")), fitted);

      await app.openSample("Holzinger–Swineford abilities");
      await app.goTo("Overview");
      await app.press("large.csv");
      await app.card("Loadings").waitFor();
      assert.deepEqual(await app.table(app.card("Loadings")), fitted);
    },
    { before },
  );
}

appTest("a tab that closes in the middle of a save leaves the last saved state", async (app) => {
  await app.openSample(SAMPLE);
  const before = await readDatabase(app);
  const changes = [
    (tab) => tab.page.getByLabel("Rotation", { exact: true }).selectOption({ label: "Promax" }),
    (tab) => tab.pick("new.csv", ratings({ rows: 100, items: 6 })),
  ];
  for (const change of changes) {
    const tab = await anotherTab(app);
    // The project's record is written, and then its transaction is kept from ending.
    await tab.page.evaluate(() => {
      const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...args) {
        const hold = () => (this.count().onsuccess = () => (globalThis.isHeld = hold()));
        const request = put.apply(this, args);
        if (this.name === "projects") hold();
        return request;
      };
    });
    await change(tab);
    await tab.page.waitForFunction(() => globalThis.isHeld);
    await tab.page.close();
    const { projects, files, views } = (await readDatabase(app)).stores;
    assert.deepEqual([projects, files, views], [before.stores.projects, before.stores.files, before.stores.views]);
  }
  await app.goTo("Overview");
  await app.page.reload();
  await app.press("holzinger.csv", app.page.getByRole("main"));
  await app.card("Loadings").waitFor();
  assert.match(await firstModel(app), /3 factors.*oblimin/);
});

appTest("a real quota refuses a project whole, which can be saved as a file and is stored once there is room", async (app) => {
  const session = await app.page.context().newCDPSession(app.page);
  const limit = (quotaSize) => session.send("Storage.overrideQuotaForOrigin", { origin: new URL(app.url).origin, quotaSize });
  await limit(300_000);
  await app.openSample(SAMPLE);
  const { projects } = (await readDatabase(app)).stores;
  assert.equal(Object.keys(projects).length, 1);
  const data = ratings({ rows: 20_000, items: 12 });
  await app.openFile("large.csv", data);
  await app.page.getByText("storage is full").waitFor();
  assert.deepEqual((await readDatabase(app)).stores.projects, projects);
  assert.equal(unzip((await saveFile(app)).content).data, data);

  await limit(undefined);
  await app.choose("Rotation", "Promax");
  await app.reload();
  assert.match(await app.page.locator(".sidebar").textContent(), /20,000 rows.*promax/);
});

appTest("changes that a full quota held back do not overwrite another tab's", async (app) => {
  await app.openSample(SAMPLE);
  const other = await anotherTab(app);
  await app.page.evaluate(() => (globalThis.put = IDBObjectStore.prototype.put) && undefined);
  await app.page.evaluate(FAULTS.full);
  await app.choose("Rotation", "Varimax");
  await other.choose("Rotation", "Promax");
  await app.page.evaluate(() => void (IDBObjectStore.prototype.put = globalThis.put));
  await app.enter("Factors", 2);
  const { projects, files } = (await readDatabase(app)).stores;
  assert.deepEqual(Object.values(projects).map((json) => JSON.parse(json).project.models[0].rotation), ["promax", "varimax"]);
  assert.deepEqual(Object.keys(files), Object.keys(projects));
  assert.equal(await app.page.locator(".save-badge").textContent(), "Saved");
});

appTest("when every worker crashes, nothing stored changes and the work goes on", async (app) => {
  await app.openSample(SAMPLE);
  const [before, loadings] = [await readDatabase(app), await app.table(app.card("Loadings"))];
  const crash = () => void setTimeout(() => reportError(new WebAssembly.RuntimeError("a test's crash")));
  await Promise.all(app.page.workers().map((worker) => Promise.all([worker.waitForEvent("close"), worker.evaluate(crash).catch(() => {})])));
  assert.deepEqual(await readDatabase(app), before);
  await app.choose("Rotation", "Promax");
  assert.notDeepEqual(await app.table(app.card("Loadings")), loadings);
  await app.choose("Rotation", "Oblimin");
  assert.deepEqual(await app.table(app.card("Loadings")), loadings);
  app.faults = app.faults.filter((fault) => !fault.includes("a test's crash"));
});
