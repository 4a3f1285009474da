// A teacher's site on a second loopback origin, and the embedded views on its pages.
import { extname } from "node:path";
import { listen } from "../../scripts/server.mjs";
import { App } from "./app.mjs";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Serves `files` by path. Those under /closed/ lack the header that lets other sites read them. */
export async function serveCourse(app, files) {
  const requests = [];
  const { origin, close } = await listen(0, (request, response) => {
    requests.push(request);
    const path = decodeURIComponent(request.url);
    if (!path.startsWith("/closed/")) response.setHeader("access-control-allow-origin", "*");
    response.writeHead(path in files ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(files[path]);
  });
  app.page.context().once("close", close);
  app.origins.push(origin);
  return { url: origin, files, requests };
}

/** Opens a tab on a page of the course that holds `html`. */
export async function openPage(app, course, html) {
  course.files["/page.html"] = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><title>Course</title>${html}`;
  const tab = new App(await app.page.context().newPage(), app.url);
  Object.assign(tab, { faults: app.faults, origins: app.origins });
  await tab.page.setViewportSize({ width: 800, height: 900 });
  await tab.page.goto(`${course.url}/page.html`);
  return tab.page;
}

/** The helpers of `App`, within a frame. */
export async function inFrame(page, index = 0) {
  const element = page.locator("iframe").nth(index);
  await element.scrollIntoViewIfNeeded();
  await element.contentFrame().locator(".embed-bar, .link-status .message").waitFor();
  const frame = Object.assign(Object.create(App.prototype), { page: await (await element.elementHandle()).contentFrame(), element });
  await frame.settled();
  return frame;
}
