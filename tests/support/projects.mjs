// A project that uses everything that can be kept, its file, and the database that holds it.
import { reference } from "./app.mjs";
import { SAMPLE } from "./holzinger.mjs";
import { withHub } from "./hub.mjs";
import { answer, dialog, factorsIn, labels } from "./interpretation.mjs";

export const HOSTILE = '<img src=x onerror="alert(1)"> & =1+1';

export async function rename(app, name) {
  await app.page.locator(".project-button").click();
  await app.press("Rename this project");
  await app.enter("Project name", name);
}

/** Priorimax to a semantic prior, a bootstrap in a subgroup, a recommendation from ranks, and confirmatory models. */
export async function buildProject(app) {
  await app.openSample(SAMPLE);
  await app.enter("Factors", 3);
  await app.tab("Meaning");
  await withHub(app, async () => {
    await app.card("Prior").getByRole("radio", { name: "Semantic" }).click();
    await app.card("Prior").getByRole("button", { name: "Download the model" }).click();
    await app.card("Interpretability").waitFor();
  });
  await app.choose("Rotation", "Priorimax");
  await app.press(/^Interpret /);
  const factors = factorsIn(await dialog(app).locator("pre").textContent());
  await dialog(app).getByLabel("Paste its whole answer").fill(JSON.stringify(answer(factors)));
  await app.press("Check and save");

  await app.press("Add a model");
  await app.enter("Factors", 2);
  await app.page.getByText("More options").click();
  await app.page.getByLabel("Subgroup").selectOption({ index: 1 });
  await app.press("Name factors");
  await app.enter("Name of F1", HOSTILE);
  await app.page.keyboard.press("Escape");
  await app.tab("Stability");
  await app.enter("Resamples", 100);
  await app.press("Run the bootstrap");

  await app.press("Add a model");
  await app.choose("Correlation", "Spearman");
  await app.press("Use the recommended number");

  await app.goTo("Confirm");
  await app.press(/An empty model/, app.page.getByRole("main"));
  await app.page.getByLabel("lavaan syntax").fill(reference("confirm").confirm.ml.request.model);
  await app.page.getByLabel("lavaan syntax").blur();
  await app.choose("Estimator", "MLR");
  await app.tab("Invariance");
  await app.press("Across school");
  await app.goTo("Dashboard");
}

/** The numbers of {@link buildProject}'s project, to four decimals. */
export async function results(app) {
  await app.press("Settings");
  await app.page.getByRole("radio", { name: "4", exact: true }).check();
  await app.page.keyboard.press("Escape");
  await app.goTo("Dashboard");
  const shown = { tab: await app.page.getByRole("tab", { selected: true }).textContent(), models: [] };
  await app.tab("Fit");
  for (const model of await app.page.locator(".models .model").all()) {
    await model.click();
    const loadings = await app.table(app.card("Loadings"));
    const heads = await app.card("Loadings").locator("thead").textContent();
    shown.models.push({ name: await model.textContent(), heads, loadings, fit: await app.table(app.card("Fit")) });
  }
  await app.page.locator(".models .model").first().click();
  await app.tab("Meaning");
  shown.v = await app.card("Interpretability").locator(".reading").textContent();
  shown.labels = await labels(app);
  await app.page.locator(".models .model").nth(1).click();
  await app.tab("Stability");
  shown.bootstrap = await app.table(app.card("Bootstrap"));
  await app.goTo("Confirm");
  shown.invariance = await app.table(app.card("Measurement invariance"));
  await app.goTo("Dashboard");
  return shown;
}

export async function saveFile(app, { rows = true } = {}) {
  await app.page.locator(".project-button").click();
  await app.press("Save as a project file…");
  if (!rows) await app.page.getByLabel("Leave out the rows").check();
  return app.download(() => app.press("Save file"));
}

const databaseName = (app) => `factorflow:${new URL(app.url).pathname}`;

/** The app's database as { version, stores: { store: { key: text or { blob: text } } } }. */
export function readDatabase(app) {
  return app.page.evaluate(async (name) => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const [database, stores] = [await result(indexedDB.open(name)), {}];
    for (const shelf of database.objectStoreNames) {
      const store = database.transaction(shelf).objectStore(shelf);
      const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
      const plain = await Promise.all(values.map(async (value) => (value instanceof Blob ? { blob: await value.text() } : value)));
      stores[shelf] = Object.fromEntries(keys.map((key, index) => [key, plain[index]]));
    }
    database.close();
    return { version: database.version, stores };
  }, databaseName(app));
}

/** Replaces the app's database, schema and all, while the app is not running. */
export async function writeDatabase(app, database) {
  const blank = `${app.url}blank`;
  await app.page.route(blank, (route) => route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }));
  await app.page.goto(blank);
  await app.page.evaluate(async ([name, { version, stores }]) => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    await result(indexedDB.deleteDatabase(name));
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const [shelf, records] of Object.entries(stores)) {
        const store = opening.result.createObjectStore(shelf);
        Object.entries(records).forEach(([key, value]) => store.put(value.blob ? new Blob([value.blob]) : value, key));
      }
    };
    (await result(opening)).close();
  }, [databaseName(app), database]);
}
