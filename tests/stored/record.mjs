// Records what the built site stores, for a new format: node tests/stored/record.mjs. A recorded format is never edited.
import { mkdirSync, writeFileSync } from "node:fs";
import { launch } from "../support/app.mjs";
import { connect } from "../support/interpretation.mjs";
import { buildProject, readDatabase, results, saveFile } from "../support/projects.mjs";
import { unzip } from "../support/zip.mjs";

const launched = await launch();
try {
  const app = await launched.open();
  await buildProject(app);
  // A project that came from a file has its similarities, so the tests of this database need no encoder.
  await app.openFile("project", (await saveFile(app)).content);
  await app.goTo("Overview");
  await app.press("Delete holzinger.csv");
  await app.press("Delete project");
  await app.goTo("Dashboard");
  await app.tab("Meaning");
  await connect(app, { provider: "Groq", key: "not-a-real-key", model: "some-model" });
  await app.page.getByLabel(/Remember/).check();
  await app.page.keyboard.press("Escape");
  await app.tab("Stability");
  const files = {
    "results.json": JSON.stringify(await results(app)),
    "database.json": JSON.stringify(await readDatabase(app)),
    "with-rows.factorflow": (await saveFile(app)).content,
    "without-rows.factorflow": (await saveFile(app, { rows: false })).content,
  };
  // The project has no ordinal items and compares no models, so those parts of a summary are recorded apart.
  files["summary.json"] = await app.page.evaluate(async () => {
    const { run } = await import("./factorflow.js");
    const { id } = await run({ task: "open", bytes: await (await fetch("samples/bfi.csv")).blob() });
    const [variables, model] = [["N1", "N2", "N3", "N4", "N5"], "N =~ N1 + N2 + N3 + N4 + N5"];
    const fits = [{ variables, extraction: "dwls", factors: 1 }];
    return (await run({ task: "summarize", data: id, fits, nested: [{ model, other: `${model}\nN1 ~~ N2` }] })).file;
  });
  const { format } = JSON.parse(unzip(files["with-rows.factorflow"])["factorflow.json"]);
  const folder = new URL(`format-${format}/`, import.meta.url);
  mkdirSync(folder);
  Object.entries(files).forEach(([name, content]) => writeFileSync(new URL(name, folder), content));
} finally {
  await launched.close();
}
