// factorflow.js, as another page uses it.
import assert from "node:assert/strict";
import { serve } from "../scripts/server.mjs";
import { appTest, assertNear, file, reference } from "./support/app.mjs";
import { ratings } from "./support/data.mjs";

const HOLZINGER = file("public/samples/holzinger.csv").toString();

/** Runs `body` in a page that has no app, with `run` and an open data set. */
async function withEngine(app, csv, body, pageUrl = app.url) {
  const page = await app.page.context().newPage();
  await page.goto(`${pageUrl}samples/bfi-items.json`);
  const engine = await page.evaluateHandle(
    async ({ url, csv }) => {
      const workers = [];
      globalThis.Worker = class extends Worker {
        calls = [];
        postMessage(message, ...rest) {
          if (!workers.includes(this)) workers.push(this);
          this.calls.push(message.kind);
          super.postMessage(message, ...rest);
        }
      };
      const { run } = await import(`${url}factorflow.js`);
      const { id: data } = await run({ task: "open", name: "data.csv", bytes: new TextEncoder().encode(csv) });
      const refusal = (...args) => run(...args).then(() => ({}), ({ code, message }) => ({ code, message }));
      return { run, refusal, data, workers };
    },
    { url: app.url, csv },
  );
  return page.evaluate(body, engine);
}

appTest("a page on another origin gets R's loadings, and stores nothing", async (app) => {
  const elsewhere = await serve(0);
  const fit = async ({ run, data }) => ({ model: await run({ task: "fit", data, factors: 3 }), databases: await indexedDB.databases() });
  const { model, databases } = await withEngine(app, HOLZINGER, fit, elsewhere.url).finally(elsewhere.close);
  assertNear(model.pattern, reference("main-job").threeOblimin, 0.001);
  assert.deepEqual(databases, []);
});

appTest("a bad request is refused with a code and the cause", async (app) => {
  const refusals = await withEngine(app, HOLZINGER, async ({ run, refusal, data }) => [
    await refusal({ task: "fit", data, factor: 3 }),
    await refusal({ task: "fit", data, factors: "three" }),
    await refusal({ task: "fit", data, factors: NaN }),
    await refusal({ task: "fit", data, factors: 3, rotation: "spin" }),
    await refusal({ task: "guess", data }),
    await refusal({ task: "open", name: "a.csv", bytes: "text" }),
    await run({ task: "close", data }).then(() => refusal({ task: "fit", data })),
  ]);
  const expected = [/`factor`/, /`factors`/, /`factors`/, /spin/, /guess/, /`bytes`/, /No open data/];
  refusals.forEach(({ message }, index) => assert.match(message, expected[index]));
  assert.deepEqual(refusals.map(({ code }) => code), [...Array(6).fill("bad-request"), "unknown-data"]);
});

appTest("a long task reports progress and can be cancelled, and the data stay open", async (app) => {
  const { cancelled, fractions, rows } = await withEngine(app, ratings({ rows: 2000, items: 100 }), async ({ run, refusal, data }) => {
    const [stop, fractions] = [new AbortController(), []];
    const onProgress = ({ fraction }) => fractions.push(fraction) > 2 && stop.abort();
    const cancelled = await refusal({ task: "retain", data, iterations: 5000 }, { signal: stop.signal, onProgress });
    return { cancelled, fractions, rows: (await run({ task: "describe", data })).rows };
  });
  assert.equal(cancelled.code, "cancelled");
  assert.equal(fractions.length, 3);
  assert.ok(fractions.every((fraction) => fraction >= 0 && fraction <= 1));
  assert.equal(rows, 2000);
});

appTest("scores that arrive in several pieces have each row in its place", async (app) => {
  const rows = Array.from({ length: 60_001 }, (_, row) => (row % 1000 === 7 ? null : [row, row % 5]));
  const csv = `a,b,id\n${rows.map((cells, row) => `${cells ?? ","},r${row}`).join("\n")}`;
  const scores = await withEngine(app, csv, async ({ run, data }) => {
    const scales = ["a", "b"].map((variable) => [{ variable, reversed: false }]);
    return JSON.stringify((await run({ task: "score", data, keys: { scales, total: "sum" } })).scores);
  });
  assert.ok(scores === JSON.stringify(rows), "the sum of a single item is that item");
});

appTest("after its worker crashes, a data set answers as before", async (app) => {
  const [before, after] = await withEngine(app, HOLZINGER, async ({ run, data, workers }) => {
    const before = await run({ task: "fit", data, factors: 3 });
    workers.find((worker) => worker.calls.includes("open")).dispatchEvent(new ErrorEvent("error", { message: "out of memory" }));
    return [before, await run({ task: "fit", data, factors: 3 })];
  });
  assert.deepEqual(after, before);
});

appTest("the engine rehearses only while it is idle, and closes what it opens", async (app) => {
  const counts = await withEngine(app, HOLZINGER, async ({ run, data, workers }) => {
    const count = (kind) => workers.flatMap(({ calls }) => calls).filter((call) => call === kind).length;
    for (let seed = 1, end = Date.now() + 1200; Date.now() < end; seed++) await run({ task: "fit", data, factors: 3, seed });
    const openedWhileBusy = count("open") - 1;
    for (let closed = 0; closed === 0 || closed < count("close"); ) {
      closed = count("close");
      await new Promise((wake) => setTimeout(wake, 1000));
    }
    return { openedWhileBusy, leftOpen: count("open") - 1 - count("close"), rows: (await run({ task: "describe", data })).rows };
  });
  assert.deepEqual(counts, { openedWhileBusy: 0, leftOpen: 0, rows: 301 });
});
