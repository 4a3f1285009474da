// Stands in for huggingface.co, with the real model's files. They are downloaded once.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MODEL } from "../../public/encoder/model.js";
import { listen } from "../../scripts/server.mjs";
import { CACHE } from "../../scripts/shell.mjs";

/** The path of each of the model's files, by its name. */
export async function modelFiles() {
  const paths = {};
  for (const { name, address, bytes, sha256 } of MODEL.files) {
    const folder = join(CACHE, sha256);
    paths[name] = join(folder, name);
    if (existsSync(paths[name])) continue;
    const response = await fetch(address);
    const content = Buffer.from(await response.arrayBuffer());
    assert.equal(content.length, bytes, `${address} gave HTTP ${response.status} and a file of another size`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(paths[name], content);
  }
  return paths;
}

/**
 * Runs `body` while the hub redirects to a server on this machine, as the real one does to its file servers.
 * `hub.requests` are those to the hub. `hub.answer(response, content)` can be replaced, and `hub.isBlocked` set.
 */
export async function withHub(app, body) {
  const paths = await modelFiles();
  const hub = { requests: [], isBlocked: false, answer: (response, content) => response.end(content) };
  const { origin, close } = await listen(0, (request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    hub.answer(response, readFileSync(paths[request.url.slice(1)]));
  });
  await app.page.context().route(`https://${MODEL.host}/**`, (route) => {
    hub.requests.push(route.request());
    const headers = { location: `${origin}/${route.request().url().split("/").pop()}`, "access-control-allow-origin": "*" };
    return hub.isBlocked ? route.abort() : route.fulfill({ status: 302, headers });
  });
  try {
    await body(hub);
  } finally {
    close();
    const expected = MODEL.files.flatMap(({ name, address }) => [`request to ${address}`, `request to ${origin}/${name}`]);
    app.faults = app.faults.filter((fault) => !expected.includes(fault));
  }
}
