// Draws figures, which come from Rust as JSON, with ECharts. The library loads on first use.

/** @typedef {typeof import("echarts")} Library */
/** @typedef {InstanceType<Library["graphic"]["Rect"]>} Shape */
/** @typedef {{ json: string, shape: Shape }} Mark */

/** The most pixels that every browser allows along a canvas. */
const LONGEST_SIDE = 32_000;
/** Marks are redrawn faster on a canvas, but browsers refuse one much taller than this on a fine screen. */
const TALLEST_CANVAS = 5000;

/** @returns {Promise<Library>} */
const library = () => import(new URL("echarts.esm.min.js", import.meta.url).href);

/** Lets the page answer between two long steps. */
const pause = () => new Promise((resume) => setTimeout(resume));

const decimal = (/** @type {number} */ value) => value.toLocaleString("en", { maximumSignificantDigits: 12, signDisplay: "negative" }).replace("-", "−");

/**
 * Ways to write an axis's values, which a figure's options can only name.
 * @type {Record<string, (value: number) => string>}
 */
const FORMATTERS = { "{decimal}": decimal, "{unit}": (value) => decimal(value).replace(/^(−?)0\./, "$1.") };

/**
 * Many small shapes as one, as `Shape` in mark.rs describes them.
 * @type {Record<string, (path: any, shape: any) => void>}
 */
const BULK_SHAPES = {
  Tiles(path, { tiles }) {
    for (const tile of tiles) path.rect(...tile);
  },
  Dots(path, { outline: [first, ...rest], centres }) {
    for (const [x, y] of centres) {
      path.moveTo(x + first[0], y + first[1]);
      for (const [dx, dy] of rest) path.lineTo(x + dx, y + dy);
    }
  },
};

/** A chart in one theme. Each method touches only what has changed. */
class Drawing {
  #options = "";
  /** @type {Mark[]} */
  #marks = [];
  #top = 0;

  /**
   * @param {Library} echarts
   * @param {HTMLElement} element
   * @param {string} theme
   * @param {{ renderer: "svg" | "canvas", devicePixelRatio?: number, width?: number, height?: number }} surface
   */
  constructor(echarts, element, theme, surface) {
    const parsed = JSON.parse(theme);
    this.graphic = /** @type {Record<string, any>} */ ({ ...echarts.graphic });
    for (const [type, buildPath] of Object.entries(BULK_SHAPES)) this.graphic[type] = echarts.graphic.extendShape({ shape: {}, buildPath });
    this.lettering = { fontFamily: parsed.textStyle.fontFamily, verticalAlign: "middle" };
    this.chart = echarts.init(element, parsed, surface);
    this.group = new echarts.graphic.Group();
    this.chart.getZr().add(this.group);
  }

  /**
   * Makes the drawing cover only a strip of its element. It follows `setOptions`, whose axes it moves too.
   * @param {number} top
   * @param {number} height
   */
  setStrip(top, height) {
    if (height !== this.chart.getHeight()) this.chart.resize({ width: "auto", height });
    const renderer = this.chart.getZr();
    for (const root of renderer.storage.getRoots()) if (root.y !== -top) root.attr({ y: -top });
    renderer.painter.getViewportRoot().style.top = `${(this.#top = top)}px`;
  }

  /** @param {string} options */
  setOptions(options) {
    if (options === this.#options) return;
    const parsed = JSON.parse((this.#options = options), (key, value) => (key === "formatter" && FORMATTERS[value]) || value);
    this.chart.setOption({ animation: false, ...parsed }, { notMerge: true });
  }

  /** @param {string} lines */
  setMarks(lines) {
    const spare = new Map(this.#marks.map((mark) => [mark.json, mark]));
    const marks = lines.split("\n").slice(0, -1).map((json) => {
      const same = spare.get(json);
      if (same && spare.delete(json)) return same;
      const { type, ...properties } = JSON.parse(json);
      const { style } = properties;
      if (type === "Text") Object.assign(style, this.lettering);
      // ECharts takes a line's height from a Chinese letter, which not every computer has.
      if (style.backgroundColor) Object.assign(style, { padding: [0, 3], lineHeight: style.fontSize });
      const shape = new this.graphic[type](properties);
      this.group.add(shape);
      return { json, shape };
    });
    const kept = new Set(marks);
    for (const mark of this.#marks) if (!kept.has(mark)) this.group.remove(mark.shape);
    this.#marks = marks;
  }

  /** @param {Float32Array} opacities */
  light(opacities) {
    this.#marks.forEach(({ shape }, index) => {
      const opacity = opacities[index];
      if (opacity !== (shape.style.opacity ?? 1)) shape.attr({ style: { opacity }, z2: opacity - 1 });
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  markAt(x, y) {
    const target = this.chart.getZr().findHover(x, y - this.#top)?.target;
    const index = this.#marks.findIndex(({ shape }) => shape === target || shape === /** @type {unknown} */ (target?.parent));
    return index < 0 ? undefined : index;
  }
}

/** A chart that fills an element and follows its size. */
export class Canvas {
  /** @type {Drawing | undefined} */
  #drawing;
  /** What is fixed when a drawing is made. */
  #kind = "";
  /** @type {Promise<Library> | undefined} */
  #library = library();
  #element;
  #resizing;
  /** ECharts paints in the next frame, which printing does not wait for. */
  #paintNow = () => this.#drawing?.chart.getZr().flush();

  /**
   * @param {HTMLElement} element
   * @param {(width: number) => void} onWidth
   */
  constructor(element, onWidth) {
    this.#element = element;
    this.#resizing = new ResizeObserver(([{ contentRect: { width } }]) => {
      const chart = this.#drawing?.chart;
      if (width > 0 && chart && Math.abs(chart.getWidth() - width) >= 1) chart.resize();
      // A new width can change the height, which must not happen while sizes are being reported.
      if (width > 0) requestAnimationFrame(() => onWidth(Math.floor(width)));
    });
    this.#resizing.observe(element);
    addEventListener("beforeprint", this.#paintNow);
  }

  /**
   * @param {string} options
   * @param {string} theme
   * @param {string} marks
   * @param {number} top
   * @param {number} height
   * @param {boolean} atOnce
   */
  draw(options, theme, marks, top, height, atOnce) {
    // The first drawing is the longest, so it is done in steps, apart from its layout and from loading the library.
    if (!this.#drawing && !atOnce) this.#library = this.#library?.then((echarts) => pause().then(() => echarts));
    this.#whenLoaded((echarts) => {
      const renderer = height > TALLEST_CANVAS ? "svg" : "canvas";
      const kind = [renderer, devicePixelRatio, theme].join();
      if (!this.#drawing || this.#kind !== kind) {
        this.#drawing?.chart.dispose();
        this.#drawing = new Drawing(echarts, this.#element, theme, { renderer, devicePixelRatio, height });
        this.#kind = kind;
      }
      this.#drawing.setOptions(options);
      this.#drawing.setStrip(top, height);
      this.#drawing.setMarks(marks);
    });
  }

  /** @param {Float32Array} opacities */
  light(opacities) {
    this.#whenLoaded(() => this.#drawing?.light(opacities));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  markAt(x, y) {
    return this.#drawing?.markAt(x, y);
  }

  dispose() {
    this.#resizing.disconnect();
    removeEventListener("beforeprint", this.#paintNow);
    this.#drawing?.chart.dispose();
    this.#drawing = this.#library = undefined;
  }

  /** @param {(echarts: Library) => void} action */
  #whenLoaded(action) {
    this.#library?.then((echarts) => this.#library && action(echarts));
  }
}

/**
 * @param {string} options
 * @param {string} theme
 * @param {string} marks
 * @param {number} width
 * @param {number} height
 * @param {number} [pixelRatio] For a PNG. Without it, the picture is an SVG.
 * @returns {Promise<Blob>}
 */
export async function picture(options, theme, marks, width, height, pixelRatio) {
  const renderer = pixelRatio ? "canvas" : "svg";
  const drawing = new Drawing(await library(), document.createElement("div"), theme, { renderer, width, height });
  try {
    await pause();
    drawing.setOptions(options);
    drawing.setMarks(marks);
    await pause();
    if (!pixelRatio) return new Blob([drawing.chart.renderToSVGString()], { type: "image/svg+xml" });
    const canvas = drawing.chart.renderToCanvas({ pixelRatio: Math.min(pixelRatio, LONGEST_SIDE / height) });
    await pause();
    return await new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("too large")))));
  } finally {
    drawing.chart.dispose();
  }
}
