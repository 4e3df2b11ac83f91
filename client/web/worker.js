// A second copy of the client, with no window, in which a bot thinks.

import init, { work } from "./brink.js";

self.onmessage = async ({ data: { program, job } }) => {
  try {
    await init({ module_or_path: program });
    postMessage({ answer: work(job) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
