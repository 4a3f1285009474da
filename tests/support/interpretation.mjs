// Drives the Dashboard's Interpretation section, and stands in for the providers on loopback.
import { text } from "node:stream/consumers";
import { listen } from "../../scripts/server.mjs";

export const card = (app) => app.card("Interpretation");
export const dialog = (app) => app.page.getByRole("dialog");
export const drafts = (app) => card(app).locator(".drafts > li");
export const labels = (app) => drafts(app).locator("h3").allTextContents();

/** Opens the Meaning tab of a five-factor model of the Big Five sample. */
export async function openBigFive(app) {
  await app.openSample("Big Five personality");
  await app.goTo("Dashboard");
  await app.enter("Factors", 5);
  await app.tab("Meaning");
}

/** Opens the dialog, and fills in what is given. */
export async function connect(app, { provider = "OpenAI-compatible server", address, key, model }) {
  await app.press(/^Interpret /, card(app));
  await dialog(app).getByRole("radio", { name: "API key or local model" }).check();
  await app.choose("Provider", provider, dialog(app));
  for (const [label, value] of Object.entries({ Address: address, "API key": key, Model: model })) {
    if (value !== undefined) await dialog(app).getByLabel(label, { exact: true }).fill(value);
  }
}

/** Takes the faults that match any of `expected` out of the app's list. */
export function excuse(app, ...expected) {
  app.faults = app.faults.filter((fault) => !expected.some((start) => fault.startsWith(start)));
}

/** The factors of a prompt, as [{ id, items: [{ name, sign, statement }] }]. */
export const factorsIn = (prompt) => JSON.parse(prompt.split("\nData:\n")[1]);

/** A sound answer, which labels each factor by the first letter of its strongest item. */
export function answer(factors) {
  const entry = ({ id, items: [{ name: one }, { name: two }] }) => [
    id,
    { cited: [one, two], description: "<img src=x> Stays text.", justification: `See [${one}] and [${two}].`, label: `Trait ${one[0]}` },
  ];
  return Object.fromEntries(factors.map(entry));
}

/** What a provider sends when all is well, in the form of the one whose path was called. */
function success({ path, body }) {
  if (!body && path.includes("v1beta")) return { models: [{ name: "models/mock-flash", supportedGenerationMethods: ["generateContent"] }] };
  if (!body) return { data: [{ id: "whisper-1" }, { id: "mock-flash" }] };
  const text = JSON.stringify(answer(factorsIn(body.contents?.[0].parts[0].text ?? body.messages.at(-1).content)));
  if (path.endsWith(":generateContent")) return { candidates: [{ content: { parts: [{ text }] }, finishReason: "STOP" }] };
  if (path.endsWith("/messages")) return { content: [{ type: "text", text }], stop_reason: "end_turn" };
  return { choices: [{ message: { content: text }, finish_reason: "stop" }] };
}

/** Runs `body` with a mock provider, to which every https address leads too. Set its `respond` to make it fail. */
export async function withProvider(app, body) {
  const mock = { calls: [], respond: null };
  const { origin, close } = await listen(0, async (request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*").setHeader("Access-Control-Allow-Headers", request.headers["access-control-request-headers"] ?? "");
    if (request.method === "OPTIONS") return response.end();
    const call = { path: request.url, headers: request.headers, body: JSON.parse((await text(request)) || "null") };
    mock.calls.push(call);
    mock.respond ? mock.respond(response) : response.end(JSON.stringify(success(call)));
  });
  mock.origin = origin;
  await app.page.route(/^https:/, async (route) => {
    const url = route.request().url().replace("https:/", mock.origin);
    await route.fulfill({ response: await route.fetch({ url }) });
  });
  try {
    await body(mock);
  } finally {
    close();
    excuse(app, `request to ${mock.origin}/`);
  }
}
