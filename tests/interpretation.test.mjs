// Interpretation by a language model: by copy and paste, and against a mock of each provider.
import assert from "node:assert/strict";
import { once } from "node:events";
import { appTest } from "./support/app.mjs";
import { ratings } from "./support/data.mjs";
import { answer, card, connect, dialog, drafts, excuse, factorsIn, labels, openBigFive, withProvider } from "./support/interpretation.mjs";

const KEY = "secret-key-0123456789";
const TRAITS = ["Trait A", "Trait C", "Trait E", "Trait N", "Trait O"];
const draft = (app, trait) => drafts(app).filter({ has: app.page.getByRole("heading", { name: trait }) });
const shownPrompts = (app) => dialog(app).locator("pre").allTextContents();
const send = (app) => app.press(/^Send to /, dialog(app));
const close = (app) => app.press("Close", dialog(app));

async function paste(app, text) {
  await dialog(app).getByLabel("Paste its whole answer").fill(text);
  await app.press("Check and save");
}

/** The signs that the prompt gives the items of the Agreeableness factor, such as "A1- A2+". */
async function agreeablenessSigns(app) {
  await app.press(/^Interpret /, card(app));
  const { items } = factorsIn((await shownPrompts(app))[0]).find(({ items }) => items[0].name[0] === "A");
  await close(app);
  return items.filter(({ name }) => /A[123]/.test(name)).map(({ name, sign }) => name + sign).sort().join(" ");
}

/** Every record in the browser's storage, by its shelf and key. */
const stored = (app) =>
  app.page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open((await indexedDB.databases())[0].name));
    const records = { web: JSON.stringify([localStorage, sessionStorage, document.cookie, location.href]) };
    for (const shelf of database.objectStoreNames) {
      const store = database.transaction(shelf).objectStore(shelf);
      const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
      keys.forEach((key, index) => (records[`${shelf}/${key}`] = String(values[index])));
    }
    return records;
  });
const holdersOfKey = async (app) => Object.entries(await stored(app)).filter(([, text]) => text.includes(KEY)).map(([name]) => name);

appTest("a pasted answer is checked, names its factors, follows them and goes out of date", async (app) => {
  await openBigFive(app);
  await app.press("Interpret 5 factors…");
  await app.press("Copy the prompt");
  await dialog(app).getByText("Copied.").waitFor();
  const prompt = await app.page.evaluate(() => navigator.clipboard.readText());
  assert.deepEqual(await shownPrompts(app), [prompt]);
  assert.deepEqual(await app.accessibilityFindings(), []);
  const factors = factorsIn(prompt);
  await paste(app, "They look like the Big Five.");
  assert.match(await dialog(app).getByRole("alert").textContent(), /No answer could be read/);
  await paste(app, "Here you go:\n```json\n" + JSON.stringify(answer(factors.slice(0, 4)), null, 2) + "\n```");
  assert.deepEqual(factorsIn((await shownPrompts(app))[0]), factors.slice(4));
  const last = answer(factors.slice(4));
  last[factors[4].id].cited.push("Z9");
  await paste(app, JSON.stringify(last));
  assert.deepEqual((await labels(app)).sort(), TRAITS);
  assert.match(await drafts(app).last().textContent(), /failed the checks.*not on this factor: Z9/);
  assert.match(await draft(app, "Trait N").textContent(), /<img src=x> Stays text.*Machine-written .* at threshold \.30/);
  assert.deepEqual(await app.accessibilityFindings(), []);

  await draft(app, "Trait N").getByRole("button", { name: "N1" }).first().click();
  await app.page.getByRole("button", { name: "1 selected" }).waitFor();
  await app.press("Edit", draft(app, "Trait N"));
  await app.enter("Label", "Short temper");
  await app.press("Use as name", draft(app, "Short temper"));
  assert.equal(await app.card("Loadings").locator("thead .factor", { hasText: "Short temper" }).count(), 1);

  const before = await labels(app);
  const place = before.indexOf("Short temper");
  await app.press("Name factors");
  await app.press("Reflect Short temper");
  await app.press("Move Short temper down");
  await app.press("Done");
  await app.reload();
  assert.deepEqual(await labels(app), before.with(place, before[place + 1]).with(place + 1, "Short temper (reversed)"));
  assert.doesNotMatch(await card(app).textContent(), /Out of date/);
  await app.page.locator("#threshold").fill("0.6");
  await app.settled();
  assert.match(await draft(app, "Short temper").textContent(), /Out of date\. No longer on it: .*N4/);
}, { permissions: ["clipboard-read", "clipboard-write"] });

appTest("signs survive reverse-scoring, and follow the scale's direction", async (app) => {
  await openBigFive(app);
  // "Am indifferent to the feelings of others" is keyed against the other two.
  assert.equal(await agreeablenessSigns(app), "A1- A2+ A3+");
  await app.goTo("Data");
  await app.page.locator('tr[data-item="A1"]').getByLabel(/^Reverse/).check();
  await app.page.locator('tr[data-item="A2"]').getByLabel(/^A high answer means/).selectOption({ label: "Disagrees" });
  await app.goTo("Dashboard");
  assert.equal(await agreeablenessSigns(app), "A1- A2- A3+");
});

appTest("Ctrl+Z in the field for a key leaves the model alone", async (app) => {
  await openBigFive(app);
  await connect(app, { provider: "Groq" });
  await dialog(app).getByLabel("API key", { exact: true }).pressSequentially("key");
  await app.page.keyboard.press("Control+z");
  await close(app);
  assert.equal(await app.page.getByLabel("Factors", { exact: true }).inputValue(), "5");
});

appTest("items without wording lead to the Data page", async (app) => {
  await app.openFile("bare.csv", ratings({ rows: 300, items: 9 }));
  await app.goTo("Dashboard");
  await app.tab("Meaning");
  assert.equal(await card(app).getByRole("button", { name: /^Interpret / }).count(), 0);
  await app.press("Add wording", card(app));
  assert.match(app.page.url(), /#\/data$/);
});

appTest("each provider gets what was shown, with its own key and no other", async (app) => {
  await openBigFive(app);
  await withProvider(app, async (mock) => {
    for (const [provider, base, chat, header] of [
      ["Groq", "api.groq.com/openai/v1", "chat/completions", "authorization"],
      ["OpenAI", "api.openai.com/v1", "chat/completions", "authorization"],
      ["Anthropic", "api.anthropic.com/v1", "messages", "x-api-key"],
      ["Gemini", "generativelanguage.googleapis.com/v1beta", "models/mock-flash:generateContent", "x-goog-api-key"],
      ["OpenRouter", "openrouter.ai/api/v1", "chat/completions", "authorization"],
    ]) {
      mock.calls = [];
      await connect(app, { provider });
      assert.equal(await dialog(app).getByLabel("API key", { exact: true }).inputValue(), "");
      await dialog(app).getByLabel("API key", { exact: true }).fill(` ${KEY}-${provider} `);
      assert.deepEqual(mock.calls, []);
      await app.press("List models");
      await dialog(app).getByRole("combobox", { name: "Model" }).waitFor();
      const shown = await shownPrompts(app);
      await send(app);
      assert.deepEqual(mock.calls.map(({ path }) => path.split("?")[0]), [`/${base}/models`, `/${base}/${chat}`]);
      for (const { headers } of mock.calls) assert.equal(headers[header].replace("Bearer ", ""), `${KEY}-${provider}`);
      const { system, systemInstruction, contents, messages } = mock.calls[1].body;
      const texts = messages ? [system, ...messages.map(({ content }) => content)] : [systemInstruction, ...contents].map(({ parts }) => parts[0].text);
      assert.deepEqual([texts.filter(Boolean).join("\n\n")], shown);
      assert.equal(await drafts(app).filter({ hasText: `Machine-written by mock-flash (${provider})` }).count(), 5);
      excuse(app, `request to https://${base}/`);
    }
  });
  await app.press("Use the labels as names");
  assert.deepEqual((await app.card("Loadings").locator("thead .factor").allTextContents()).sort(), TRAITS);
  assert.deepEqual(await holdersOfKey(app), []);
});

appTest("a key is kept only on request, and only for its address", async (app) => {
  await openBigFive(app);
  await withProvider(app, async (mock) => {
    const field = dialog(app).getByLabel("API key", { exact: true });
    await app.page.context().addCookies([{ name: "visitor", value: "1", url: mock.origin }]);
    await connect(app, { address: mock.origin, key: KEY, model: "mock" });
    assert.deepEqual(await app.accessibilityFindings(), []);
    await send(app);
    assert.deepEqual(mock.calls.map(({ headers }) => [headers.authorization, headers.cookie, headers.referer]), Array(2).fill([`Bearer ${KEY}`, undefined, undefined]));
    await app.reload();
    await connect(app, {});
    assert.equal(await field.inputValue(), "");
    await field.fill(KEY);
    await dialog(app).getByLabel("Remember the key").check();
    await app.reload();
    assert.deepEqual(await holdersOfKey(app), [`app/key for ${mock.origin}/v1`]);
    assert.ok(!Object.entries(await stored(app)).some(([name, text]) => name.startsWith("projects") && text.includes("127.0.0.1")));
    assert.equal(mock.calls.length, 2);

    await connect(app, { address: `${mock.origin}/other`, model: "mock" });
    await send(app);
    assert.deepEqual([mock.calls[2].path, mock.calls[2].headers.authorization], ["/other/chat/completions", undefined]);
    await connect(app, { address: mock.origin });
    assert.equal(await field.inputValue(), KEY);
    await dialog(app).getByLabel("Remember the key").uncheck();
    await app.settled();
    assert.deepEqual(await holdersOfKey(app), []);
  });
});

appTest("each failure has its own message, waiting can be cancelled, and earlier drafts stay", async (app) => {
  await openBigFive(app);
  await withProvider(app, async (mock) => {
    const error = (status, message) => (response) => response.writeHead(status).end(JSON.stringify({ error: { message } }));
    const reply = (content, reason) => (response) => response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: reason }] }));
    const attempt = async (respond) => {
      Object.assign(mock, { respond, calls: [] });
      await connect(app, {});
      await dialog(app).getByRole("button", { name: /^Send to / }).click();
    };
    const fails = async (respond, message) => {
      await attempt(respond);
      await card(app).getByRole("alert").filter({ hasText: message }).waitFor();
    };
    await connect(app, { address: mock.origin, key: KEY, model: "mock" });
    await send(app);

    await fails(error(401, `Wrong key ${KEY}`), /did not accept the key.*Wrong key \(key\)/);
    await fails(error(404, "No such model"), /may have been retired/);
    await fails(error(429, "Please try again in 2h1m."), /rate limit/);
    await fails(error(413, "Too large"), /too large a request/);
    await fails(reply('{"F1', "length"), /cut off/);
    await fails(reply("Neuroticism!", "stop"), /not in the form/);
    await fails((response) => response.writeHead(307, { Location: "/elsewhere" }).end(), /redirects/);
    assert.equal(mock.calls.length, 1);
    await fails((response) => (response.removeHeader("Access-Control-Allow-Origin"), response.end()), /Could not reach/);
    await app.page.context().setOffline(true);
    await fails(null, /You are offline/);
    await app.page.context().setOffline(false);

    await attempt(error(429, "Please try again in 50s."));
    await card(app).getByText("Waiting 50 s").waitFor();
    await app.press("Cancel", card(app));
    const unanswered = await new Promise((resolve) => attempt(resolve));
    await Promise.all([once(unanswered, "close"), app.press("Cancel", card(app))]);
    assert.equal(await card(app).getByRole("alert").count(), 0);
    assert.deepEqual((await labels(app)).sort(), TRAITS);
    excuse(app, "Failed to load resource", `Access to fetch at '${mock.origin}`);
  });
});
