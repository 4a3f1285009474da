// Starts the app. The content security policy forbids the inline script that trunk would write.
import startBrotli, { decompress } from "./brotli_dec_wasm.js";

const { js = "", wasm = "" } = document.getElementById("boot")?.dataset ?? {};
const placeholder = /** @type {HTMLElement} */ (document.querySelector(".starting"));
try {
  const [app, compressed] = await Promise.all([
    import(new URL(js, document.baseURI).href),
    fetch(wasm).then((response) => response.arrayBuffer()),
    startBrotli(),
  ]);
  await app.default({ module_or_path: decompress(new Uint8Array(compressed)) });
  placeholder.remove();
  // Results use Greek letters, and a font that arrives later has the whole page laid out again.
  document.fonts.load("1em Inter", "χ").catch(() => {});
} catch (error) {
  placeholder.textContent = "FactorFlow could not start. It needs a current browser; reloading the page may help.";
  throw error;
}
