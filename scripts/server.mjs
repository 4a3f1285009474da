// A static server for the built site, on this machine only.
import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";
import { SITE } from "./shell.mjs";

/**
 * Port 0 takes any free one.
 * @param {number} port
 * @param {import("node:http").RequestListener} answer
 */
export async function listen(port, answer) {
  const server = createServer(answer);
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${address.port}`, close: () => server.close().closeAllConnections() };
}

/**
 * Serves a site under `path`.
 * @param {number} port
 * @param {string} [path]
 * @param {string} [site]
 */
export async function serve(port, path = "/", site = SITE) {
  const files = sirv(site, { dev: true, etag: true });
  const { origin, close } = await listen(port, (request, response) => {
    if (!request.url?.startsWith(path)) return void response.writeHead(404).end();
    request.url = request.url.slice(path.length - 1);
    // As on GitHub Pages, which lets other sites import factorflow.js.
    response.setHeader("access-control-allow-origin", "*");
    files(request, response);
  });
  return { url: origin + path, close };
}
