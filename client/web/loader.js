// Checks that this browser can run the client, fetches it behind a loading bar, and starts it.

import init, { requestWidgets, start } from "./brink.js";
import { crashed, element, fail } from "./messages.js";
import { connect, widgets } from "./page.js";

const DESKTOP = "or open this link in the desktop client.";

function hasWebGl() {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2") ?? canvas.getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** Safari lays its keyboard over the page instead of making the page shorter. */
function followViewport() {
  const viewport = window.visualViewport;
  if (!viewport) return;
  const follow = () => {
    const zoomed = viewport.scale > 1.01;
    document.body.style.height = zoomed ? "" : `${viewport.height}px`;
    document.body.style.top = zoomed ? "" : `${viewport.offsetTop}px`;
  };
  viewport.addEventListener("resize", follow);
  viewport.addEventListener("scroll", follow);
}

/** eframe styles two elements by their attribute, which the content security policy refuses. */
function styleByProperty() {
  const setAttribute = Element.prototype.setAttribute;
  HTMLDivElement.prototype.setAttribute = function (name, value) {
    if (name === "style") this.style.cssText = value;
    else setAttribute.call(this, name, value);
  };
}

/** @param {Response} response */
async function showProgress(response) {
  const bar = /** @type {HTMLProgressElement} */ (element("progress"));
  const reader = response.body?.getReader();
  // The stream gives decompressed bytes, which Content-Length does not count.
  const whole = Number(document.body.dataset.bytes);
  for (let read = 0; reader; ) {
    const { value } = await reader.read();
    if (!value) return;
    read += value.length;
    bar.value = Math.max(bar.value, read / whole);
  }
}

async function download() {
  const response = await fetch(new URL("brink_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  const progress = showProgress(response.clone());
  // Compiling the response itself lets the browser keep the machine code for next time.
  const [program] = await Promise.all([WebAssembly.compileStreaming(response), progress]);
  return program;
}

async function run() {
  const noWasm =
    "This browser cannot run WebAssembly, or not all that Brinkmanship needs. Update it or " +
    `turn off its lockdown mode, ${DESKTOP}`;
  const noWebGl =
    "This browser has no WebGL, which draws the map. Turn on graphics acceleration in its " +
    `settings, try another browser, ${DESKTOP}`;
  if (typeof WebAssembly !== "object") return fail(noWasm);

  // The download runs while the graphics driver starts, and is dealt with below.
  const coming = download();
  coming.catch(() => {});
  if (!hasWebGl()) return fail(noWebGl);
  let program;
  try {
    program = await coming;
  } catch (error) {
    const lost =
      "Brinkmanship could not be downloaded. Check your connection, then reload the page.";
    return fail(error instanceof WebAssembly.CompileError ? noWasm : lost, error);
  }

  const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
  canvas.addEventListener("webglcontextlost", () => {
    fail("The browser has stopped this page's graphics. Reload the page to carry on.");
  });
  followViewport();
  styleByProperty();
  connect(program);
  await init({ module_or_path: program });
  try {
    await start(canvas);
  } catch (error) {
    return fail(noWebGl, error);
  }
  Object.assign(window, { brinkWidgets: () => widgets(requestWidgets) });
  element("#cover").hidden = element("#failure").hidden;
}

// A panic reports itself. This catches running out of stack or memory.
addEventListener("error", ({ error }) => {
  if (error instanceof RangeError || error?.name === "RuntimeError") crashed(error);
});
run().catch(crashed);
