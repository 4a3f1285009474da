// Reads what a chart has drawn, whether as SVG or on a canvas.

/** The chart's shapes, each with its box on the screen, once it has drawn some text. */
export async function shapes(app, card) {
  await card.locator(".chart").scrollIntoViewIfNeeded();
  await card.locator(".chart :is(svg text, canvas)").first().waitFor({ state: "attached" });
  await app.settled();
  return card.locator(".chart").evaluate(async (element) => {
    const echarts = await import(new URL("echarts.esm.min.js", document.querySelector("script[src$='app/boot.js']").src).href);
    const { left, top } = element.firstElementChild.getBoundingClientRect();
    return echarts.getInstanceByDom(element).getZr().storage.getDisplayList(true).map((shape) => {
      const box = shape.getBoundingRect().clone();
      if (shape.transform) box.applyTransform(shape.transform);
      const { text, opacity = 1 } = shape.style;
      const points = shape.type === "polyline" ? shape.shape.points.map(([x, y]) => [x + left, y + top]) : undefined;
      return { text, opacity, points, x: left + box.x + box.width / 2, y: top + box.y + box.height / 2 };
    });
  });
}

export const labels = async (app, card) => (await shapes(app, card)).filter(({ text }) => text);

/** The first label that is, or starts with, `text`. */
export async function label(app, card, text) {
  const all = await labels(app, card);
  return all.find((label) => label.text === text) ?? all.find((label) => label.text.startsWith(text));
}

export async function drag(app, from, to) {
  await app.page.mouse.move(...from);
  await app.page.mouse.down();
  await app.page.mouse.move(...to, { steps: 4 });
  await app.page.mouse.up();
  await app.settled();
}
