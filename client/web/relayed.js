// A connection through a relay, with as much of a WebSocket's interface as the client uses. Its
// program is large, so it is fetched only when a link needs it.

/** The code of a close after which trying again is of no use. */
const FOR_GOOD = 1008;

/**
 * The program's one function, from relay/src/browser.rs.
 * @typedef {(link: string, next: Function, heard: Function) => Promise<void>} Converse
 * @type {Promise<{converse: Converse}> | undefined}
 */
let loading;
let failures = 0;

async function load() {
  // A browser remembers a module that failed, by its address.
  const address = `${document.body.dataset.relay}/brink_relay.js${failures ? `?${failures}` : ""}`;
  try {
    const program = await import(new URL(address, document.baseURI).href);
    await program.default();
    return program;
  } catch {
    loading = undefined;
    failures += 1;
    throw new Error("part of this page could not be downloaded; check your connection");
  }
}

/** @param {string} link */
export function throughRelay(link) {
  /** @type {ReadableStreamDefaultController<Uint8Array | undefined>} */
  let outbox;
  const reader = new ReadableStream({ start: (controller) => (outbox = controller) }).getReader();
  const socket = Object.assign(new EventTarget(), {
    send: (/** @type {Uint8Array} */ message) => outbox.enqueue(message.slice()),
    close: () => outbox.enqueue(undefined),
  });
  const next = async () => (await reader.read()).value;
  const heard = (/** @type {Uint8Array} */ message) =>
    socket.dispatchEvent(new MessageEvent("message", { data: message.buffer }));
  const closed = (/** @type {Error} */ { name, message: reason }) =>
    socket.dispatchEvent(
      new CloseEvent("close", { reason, code: name === "Damaged" ? FOR_GOOD : 0 }),
    );

  loading ??= load();
  loading
    .then(({ converse }) => {
      // The hello waits in the outbox for the connection.
      socket.dispatchEvent(new Event("open"));
      return converse(link, next, heard);
    })
    .then(() => closed(new Error("the host closed the connection")), closed);
  return socket;
}
