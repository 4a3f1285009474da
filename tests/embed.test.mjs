// Links, the embedded view on another origin, the Embed dialog and the example lesson.
import assert from "node:assert/strict";
import { appTest, assertNear, file, number, reference } from "./support/app.mjs";
import { inFrame, openPage, serveCourse } from "./support/course.mjs";
import { numbers, ON_SCREEN, SAMPLE, TESTS } from "./support/holzinger.mjs";

const { threeOblimin, twoVarimax } = reference("main-job");
const { confirm, details } = reference("confirm");
const HOLZINGER = file("public/samples/holzinger.csv").toString();
const MARKUP = "<img src=x onerror=alert(1)>";

const iframe = (app, query, attributes = "") => `<iframe src="${app.url}#/embed?${query}" width="100%" height="300" ${attributes}></iframe>`;
const script = (app) => `<script src="${app.url}embed.js" defer></script>`;
const assertLoadings = async (app, expected) => assertNear(await numbers(app, "Loadings", TESTS, expected[0].length), expected, ON_SCREEN);
const chiSquare = async (frame) => number((await frame.table(frame.card("Fit")))["χ²"][0]);

/** Every record of every database, and the names of the caches that the encoder uses. */
const stored = (app) =>
  app.page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const found = { encoder: (await caches.keys()).filter((name) => name.endsWith("encoder")) };
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const store of database.objectStoreNames) {
        found[store] = (await done(database.transaction(store).objectStore(store).getAll())).map((value) => value.size ?? value);
      }
      database.close();
    }
    return found;
  });

/** Waits until the frame is as tall as its content, and gives that height. */
async function fittedHeight(frame) {
  await frame.settled();
  await frame.page.waitForFunction(() => Math.abs(document.body.offsetHeight - innerHeight) <= 1);
  return frame.page.evaluate(() => innerHeight);
}

async function openDialog(app) {
  await app.page.locator(".project-button").click();
  await app.press("Embed or link…");
  return { dialog: app.page.getByRole("dialog"), code: app.page.getByLabel("HTML for your page", { exact: true }) };
}

appTest("a frame on another origin keeps the chosen controls, and leaves the student's projects alone", async (app) => {
  await app.openSample(SAMPLE);
  const before = await stored(app);
  const query = "sample=holzinger&factors=2&rotation=varimax&views=loadings,similar-wording&controls=factors,rotation&theme=dark";
  const page = await openPage(app, await serveCourse(app, {}), iframe(app, query) + script(app));
  const frame = await inFrame(page);
  await assertLoadings(frame, twoVarimax);
  assert.deepEqual(await frame.page.locator(".embed-controls label").allTextContents(), ["Factors", "Rotation"]);
  assert.equal(await frame.page.locator("nav, .sidebar, .save-badge, .message.warning").count(), 0);
  assert.equal(await frame.page.evaluate(() => document.documentElement.style.colorScheme), "dark");
  assert.deepEqual(await frame.accessibilityFindings(), []);

  await frame.press("More factors");
  await frame.choose("Rotation", "Oblimin");
  await assertLoadings(frame, threeOblimin);
  const fullApp = await frame.page.getByRole("link", { name: "Open in FactorFlow" }).evaluate((link) => link.href);
  assert.equal(fullApp, `${app.url}#/dashboard?sample=holzinger&factors=3&rotation=oblimin&views=loadings,similar-wording`);
  await frame.press("Reset");
  await assertLoadings(frame, twoVarimax);
  assert.deepEqual(await stored(app), before);
});

appTest("the full app in a frame shows no project, and stores none, nor an encoder", async (app) => {
  await app.openSample(SAMPLE);
  const before = await stored(app);
  const page = await openPage(app, await serveCourse(app, {}), `<iframe src="${app.url}" width="100%" height="800"></iframe>`);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: SAMPLE }).waitFor();
  assert.equal(await frame.locator(".stored, .project-button").count(), 0);
  await frame.getByRole("button", { name: SAMPLE }).click();
  await frame.locator(".project-button").waitFor();
  await frame.getByRole("navigation", { name: "Pages" }).getByRole("link", { name: "Diagnostics" }).click();
  await frame.getByRole("button", { name: "Download the model" }).waitFor();
  assert.deepEqual(await stored(app), before);
});

appTest("a sandboxed frame has no storage, works, and grows and shrinks with its content", async (app) => {
  const query = "sample=holzinger&factors=3&views=loadings,weak-items&controls=variables";
  // That of the blobs which start the workers.
  app.origins.push("null");
  const listener = "<script>globalThis.heights = []; onmessage = ({ data }) => heights.push(data)</script>";
  const page = await openPage(app, await serveCourse(app, {}), listener + iframe(app, query, 'sandbox="allow-scripts"') + script(app));
  const frame = await inFrame(page);
  await assert.rejects(frame.page.evaluate(() => indexedDB.open("any")), /SecurityError/);
  await assertLoadings(frame, threeOblimin);

  const closed = await fittedHeight(frame);
  await frame.page.locator("summary", { hasText: "Variables" }).click();
  assert.ok((await fittedHeight(frame)) > closed + 200);
  await frame.page.locator("summary", { hasText: "Variables" }).click();
  assert.equal(await fittedHeight(frame), closed);
  assert.deepEqual(await page.evaluate(() => globalThis.heights.at(-1)), { type: "factorflow:height", height: closed });
});

appTest("every view draws, at a height that does not follow the frame's", async (app) => {
  const rows = file("docs/embedding.md").toString().split("| Page | Views |")[1].split("\n\n")[0];
  const views = [...rows.matchAll(/`([a-z-]+)`/g)].map(([, name]) => name);
  const query = new URLSearchParams({ sample: "holzinger", factors: 3, model: confirm.ml.request.model, group: "school", views });
  await app.page.setViewportSize({ width: 500, height: 300 });
  await app.page.goto(`${app.url}#/embed?${query}`);
  await app.card("Latent means").waitFor();
  await app.settled();
  // Raw loadings and the two kinds of interval need options that this model lacks.
  assert.ok((await app.page.locator(".card").count()) >= views.length - 3);
  const heightsInCss = () => [...document.querySelectorAll("body :not([popover])")].map(getComputedStyle).flatMap(({ minHeight, maxHeight, marginTop }) => [minHeight, maxHeight, marginTop]);
  const distinct = async () => [...new Set(await app.page.evaluate(heightsInCss))].sort();
  const short = await distinct();
  await app.page.setViewportSize({ width: 500, height: 1301 });
  assert.deepEqual((await distinct()).filter((height) => parseFloat(height) > 100 && !short.includes(height)), []);
  assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);
});

appTest("a view changes only what the controls allow", async (app) => {
  const views = "loading-sizes,comparison,cfa-misfit,cfa-comparison,cfa-invariance";
  const offers = async (controls) => {
    await app.page.goto("about:blank");
    await app.page.goto(`${app.url}#/embed?${new URLSearchParams({ sample: "holzinger", factors: 3, model: confirm.ml.request.model, views, controls })}`);
    await app.card("Sizes of the loadings").locator(".chart canvas").first().waitFor();
    await app.table(app.card("Modification indices"));
    const buttons = [/^The two groups/, /^Apply/, /^Make a copy/, /^Across/].map((name) => app.page.getByRole("button", { name, disabled: false }));
    return Promise.all([app.page.locator(".chart.slides"), ...buttons].map(async (found) => (await found.count()) > 0));
  };
  assert.deepEqual(await offers(""), [false, false, false, false, false]);
  assert.deepEqual(await offers("threshold,groups,model"), [true, true, true, true, true]);
});

appTest("a link survives reloads and stores nothing, until a change makes it one project", async (app) => {
  await app.openSample("Thurstone");
  const before = await stored(app);
  const query = "sample=holzinger&factors=2&rotation=varimax&threshold=0.45";
  await app.start(`#/data?${query}`);
  await app.page.getByRole("button", { name: "holzinger.csv" }).waitFor();
  await app.goTo("Dashboard");
  await app.reload();
  assert.equal(app.page.url(), `${app.url}#/dashboard?${query}`);
  await assertLoadings(app, twoVarimax);
  assert.equal(await app.page.getByLabel("Threshold", { exact: true }).first().inputValue(), "0.45");
  assert.deepEqual(await stored(app), before);

  await app.press("More factors");
  await app.choose("Rotation", "Oblimin");
  await app.page.goBack();
  await app.page.waitForURL(`${app.url}#/data`);
  await app.reload();
  await app.goTo("Dashboard");
  await assertLoadings(app, threeOblimin);
  const { projects } = await stored(app);
  assert.deepEqual([projects.length, projects[0]], [2, before.projects[0]]);
});

appTest("a bad link names its fault, as text", async (app) => {
  const course = await serveCourse(app, { "/closed/a.csv": HOLZINGER, "/a.html": "<p>Log in", "/empty.csv": "" });
  const cases = [
    [`sample=bfi&${MARKUP.replaceAll("=", "%3D")}=1`, `no parameter “${MARKUP}”`],
    [`sample=bfi&rotation=${MARKUP}`, `In “rotation”, “${MARKUP}” is not one of`],
    [`sample=holzinger&variables=x1,${MARKUP}`, `“${MARKUP}” is not a numeric column`],
    [`file=${course.url.replace("http", "ftp")}/a.csv`, "must start with https://"],
    [`file=${course.url}/gone.csv`, `“${course.url}/gone.csv” (HTTP 404)`],
    [`file=${course.url}/closed/a.csv`, `“${course.url}/closed/a.csv” could not be reached`],
    [`file=${course.url}/a.html`, "is a web page"],
    [`file=${course.url}/empty.csv`, "“empty.csv” could not be read"],
  ];
  for (const [query, message] of cases) {
    await app.start(`#/dashboard?${query}`);
    await app.page.getByRole("alert").getByText(message).waitFor();
  }
  await app.start("#/dashbord?sample=bfi");
  await app.page.getByRole("alert").getByText("no page “#/dashbord”").waitFor();
  assert.deepEqual((await stored(app)).projects, []);
  // The browser itself logs the two requests that failed.
  app.faults = app.faults.filter((fault) => !/Failed to load resource|blocked by CORS policy/.test(fault));
});

appTest("the dialog writes nothing of the user's file until it has a public address", async (app) => {
  const csv = HOLZINGER.replace("x1", MARKUP);
  const course = await serveCourse(app, { [`/${MARKUP}.csv`]: csv });
  await app.page.context().addCookies([{ name: "session", value: "1", url: course.url }]);
  await app.openFile("private.csv", csv);
  await app.page.locator("summary", { hasText: "Variables" }).click();
  await app.page.getByRole("checkbox", { name: "x9" }).uncheck();
  await app.settled();
  const own = await app.table(app.card("Loadings"));

  const { dialog, code } = await openDialog(app);
  assert.doesNotMatch(await dialog.innerHTML(), /x2|private|#\/embed/);
  assert.equal(await code.count(), 0);
  await dialog.getByLabel("Public address").fill(`${course.url}/${MARKUP}.csv`);
  assert.deepEqual(await app.accessibilityFindings(), []);
  assert.deepEqual(course.requests, []);

  const frame = await inFrame(await openPage(app, course, await code.inputValue()));
  assert.deepEqual(await frame.table(frame.card("Loadings")), own);
  assert.ok(MARKUP in own);
  assert.equal(await frame.page.locator(".subject strong").textContent(), `${MARKUP}.csv`);
  const { headers } = course.requests.find(({ url }) => url.endsWith(".csv"));
  assert.deepEqual([headers.cookie, headers.referer], [undefined, undefined]);
});

appTest("a project file brings its confirmatory model and what a link cannot hold", async (app) => {
  await app.page.goto(`${app.url}#/dashboard?${new URLSearchParams({ sample: "holzinger", factors: 3, model: confirm.ml.request.model })}`);
  await app.page.getByText("More options").click();
  await app.page.getByLabel("Subgroup").selectOption({ index: 1 });
  const own = await app.table(app.card("Loadings"));
  await app.page.locator(".project-button").click();
  await app.press("Save as a project file…");
  const course = await serveCourse(app, { "/shared": (await app.download(() => app.press("Save file"))).content });

  const { dialog, code } = await openDialog(app);
  await dialog.getByText("depend on a subgroup").waitFor();
  assert.equal(await code.count(), 0);
  await dialog.getByLabel("A project file").check();
  await dialog.getByLabel("Public address").fill(`${course.url}/shared`);
  await dialog.locator("summary", { hasText: "Dashboard" }).click();
  await dialog.getByLabel("Fit", { exact: true }).uncheck();
  await dialog.locator("summary", { hasText: "Confirm" }).click();
  await dialog.getByLabel("Fit and path diagram").check();

  const frame = await inFrame(await openPage(app, course, await code.inputValue()));
  assert.deepEqual(await frame.table(frame.card("Loadings")), own);
  assertNear(await chiSquare(frame), confirm.ml.expected.fit.chiSquare, 0.011);
});

async function simulate(page) {
  await page.getByLabel("Pupils in each study").fill("300");
  await page.getByRole("button", { name: "Run 40 studies" }).click();
  const [, found] = (await page.getByText(/studies found three factors/).textContent()).match(/(\d+) of 40/);
  assert.ok(found > 25, `${found} of 40 large studies found the three factors`);
}

appTest("the lesson works on another origin, once changed as its comment says", async (app) => {
  const moved = (name) => file(`public/lesson/${name}`).toString().replaceAll("../", app.url);
  const html = moved("index.html").replace("worker-src 'self'", "worker-src blob:").replaceAll("'self'", `'self' ${app.url}`);
  const course = await serveCourse(app, { "/lesson.html": html, "/lesson.js": moved("lesson.js"), "/lesson.css": moved("lesson.css") });
  await app.page.goto(`${course.url}/lesson.html`);
  await fittedHeight(await inFrame(app.page));
  await simulate(app.page);
});

appTest("the example lesson's frames and simulation work", async (app) => {
  await app.page.goto(`${app.url}lesson/`);
  await (await inFrame(app.page, 0)).card("Scree plot").getByText(/3 factors/).waitFor();
  await (await inFrame(app.page, 1)).card("Factor correlations").waitFor();
  await simulate(app.page);

  const cfa = await inFrame(app.page, 2);
  assertNear(await chiSquare(cfa), confirm.ml.expected.fit.chiSquare, 0.011);
  await cfa.page.getByRole("checkbox", { name: /x9.*Visual|Visual.*x9/ }).click();
  assertNear(await chiSquare(cfa), confirm.ml.expected.fit.chiSquare - details.crossLoading.test.chiSquare, 0.011);
  assert.deepEqual(await app.accessibilityFindings(), []);
});
