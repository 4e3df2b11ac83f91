// What the client asks of its page. client/src/platform/web/page.rs declares the same functions.

import { listen } from "./alerts.js";
import { fetchText, lookForUpdate, notice } from "./messages.js";

export { address, server, setAddress, site } from "./address.js";
export { flag, notify, play, setTitle } from "./alerts.js";
export { badLink, crashed, lookForUpdate } from "./messages.js";

/** @type {WebAssembly.Module} */
let program;
/** @type {((widgets: unknown) => void)[]} */
const awaitingWidgets = [];

/** @param {WebAssembly.Module} compiled */
export function connect(compiled) {
  program = compiled;
  listen();
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function save(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // Safari reads it only once the player has said yes.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}

/** @returns {Promise<File | undefined>} */
export function chooseFile() {
  const input = document.createElement("input");
  input.type = "file";
  input.accept = ".brink,.json,application/json";
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(input.files?.[0]);
    input.click();
  });
}

/**
 * A map's outlines. It says so while they cannot be had, and goes on trying.
 * @param {string} map
 */
export async function fetchShapes(map) {
  for (let withdraw; ; ) {
    const text = await fetchText(`${document.body.dataset.shapes}/${map}.shapes.json`);
    if (text !== undefined) {
      withdraw?.();
      return text;
    }
    withdraw ??= notice("The map could not be downloaded. Check your connection: it will follow.");
    await lookForUpdate();
    await new Promise((resolve) => setTimeout(resolve, 5000));
  }
}

/**
 * Does a job in a worker of its own, which ends with its answer.
 * @param {string} job
 * @returns {Promise<string>}
 */
export function think(job) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ program, job });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.answer ? resolve(data.answer) : reject(data.error));
    worker.onerror = () => lookForUpdate().then(() => reject("its worker did not start"));
  }).finally(() => worker.terminate());
}

/**
 * The widgets of the next frame.
 * @param {() => void} request
 */
export function widgets(request) {
  return new Promise((resolve) => {
    awaitingWidgets.push(resolve);
    request();
  });
}

/** @param {string} json */
export function widgetsDrawn(json) {
  for (const resolve of awaitingWidgets.splice(0)) resolve(JSON.parse(json));
}
