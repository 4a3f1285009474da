// The guide, the glossary and the next steps.
import assert from "node:assert/strict";
import { appTest } from "./support/app.mjs";

const guide = (app) => app.card("Guide");

/** Runs in the page: the text of the one thing that is outlined, once it is in view and clear of the guide. */
function pointedAt() {
  const selector = document.querySelector(".guide style").sheet.cssRules[0].selectorText;
  const [target, ...others] = document.querySelectorAll(selector);
  const { top, bottom } = target?.getBoundingClientRect() ?? {};
  const isInView = bottom > 0 && top < document.querySelector(".guide").getBoundingClientRect().top;
  return isInView && !others.length && `${target.ariaLabel ?? target.labels?.[0]?.textContent ?? ""} ${target.textContent}`;
}

for (const width of [1440, 768]) {
  appTest(
    `each step of the guide points at a real control, ${width} px wide`,
    async (app) => {
      await app.page.getByRole("button", { name: "Take the five-minute guide" }).click();
      const targets = [/2,800 rows/, /KMO/, /Parallel/, /Factors|Sidebar/, /Get angry easily/, /Threshold/, /Name factors/, /Weak items/, /Word/];
      for (const [index, target] of targets.entries()) {
        await guide(app).getByText(`Step ${index + 1} of ${targets.length}`).waitFor();
        await app.settled();
        assert.match(await (await app.page.waitForFunction(pointedAt)).jsonValue(), target);
        await app.press(/Next|Finish/, guide(app));
      }
      assert.equal(await guide(app).count(), 0);
    },
    { viewport: { width, height: 900 } },
  );
}

appTest("the Overview and the page of language models need no project", async (app) => {
  assert.equal(await app.page.locator(".steps svg").count(), 4);
  assert.deepEqual(await app.accessibilityFindings(), []);
  await app.page.getByRole("link", { name: "Language models" }).click();
  await app.page.getByRole("button", { name: "Download the model (91 MB)" }).waitFor();
  await app.page.getByText("No provider is set up").waitFor();
  assert.deepEqual(await app.accessibilityFindings(), []);
});

appTest("the guide leaves the app usable, finds its way back, and ends on Escape or another project", async (app) => {
  const start = async () => {
    await app.goTo("Overview");
    await app.page.getByRole("button", { name: "Take the five-minute guide" }).click();
    await app.card("What was read").waitFor();
  };
  await start();
  assert.deepEqual(await app.accessibilityFindings(), []);
  await app.goTo("Dashboard");
  await app.enter("Factors", 3);
  await app.press("Show me", guide(app));
  await app.card("What was read").waitFor();
  await guide(app).press("Escape");
  await guide(app).waitFor({ state: "detached" });

  await start();
  await app.openSample("Thurstone");
  assert.equal(await guide(app).count(), 0);
});

appTest("the next steps lead from the data to the report, and every ? on the way has its terms", async (app) => {
  await app.openSample("Holzinger");
  await app.goTo("Data");
  const visited = [];
  for (const next = app.page.getByRole("navigation", { name: "Next step" }).getByRole("link").first(); await next.count(); ) {
    const unexplained = await app.page.evaluate(async () => {
      const buttons = [...document.querySelectorAll("button[aria-label^='Explain: ']")];
      buttons.forEach((button) => button.click());
      await new Promise(requestAnimationFrame);
      return buttons.filter((button) => !button.closest(".card").querySelector(".terms button")).map((button) => button.ariaLabel);
    });
    assert.deepEqual(unexplained, []);
    visited.push(await next.textContent());
    await next.click();
    await app.settled();
  }
  assert.deepEqual(visited, ["Diagnostics", "Dashboard", "Report"]);

  await app.goTo("Dashboard");
  await app.press("Explain: Loadings");
  await app.press("Threshold", app.card("Loadings"));
  await app.card("Loadings").getByText("It changes how a model is read").waitFor();
  assert.deepEqual(await app.accessibilityFindings(), []);
  await app.card("Loadings").getByRole("link", { name: "Glossary" }).click();
  await app.page.getByLabel("Find a term").fill("cronbach");
  await app.settled();
  assert.deepEqual(await app.page.getByRole("term").allTextContents(), ["Alpha (α)"]);
});
