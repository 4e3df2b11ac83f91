// What the page says by itself, when the client cannot or should not.

import { ownPage } from "./address.js";

/** @param {string} selector */
export function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Covers the page with a sentence that says what to do. The first failure is the one that stays.
 * @param {string} sentence
 * @param {unknown} [cause]
 */
export function fail(sentence, cause = "") {
  if (!element("#failure").hidden) return;
  element("#failure p").textContent = sentence;
  element("#failure pre").textContent = String(cause);
  element("#failure button").onclick = () => location.reload();
  element("#loading").hidden = true;
  element("#failure").hidden = false;
  element("#cover").hidden = false;
}

/** @param {unknown} cause */
export function crashed(cause) {
  fail(
    "Brinkmanship has crashed. Reload the page to carry on: the server has your seat and your " +
      "orders. If it happens again, send these words to whoever runs the server.",
    cause,
  );
}

/** @param {string} cause */
export function badLink(cause) {
  fail("This link is damaged or incomplete. Ask whoever sent it to copy it again.", cause);
}

/**
 * A line above the client, which goes on working. Gives a way to withdraw it.
 * @param {string} sentence
 * @param {{label: string, act: () => unknown}} [offer]
 */
export function notice(sentence, offer) {
  const close = () => {
    if (element("#notice p").textContent === sentence) element("#notice").hidden = true;
  };
  element("#notice p").textContent = sentence;
  element("#accept").hidden = !offer;
  element("#accept").textContent = offer?.label ?? "";
  element("#accept").onclick = () => {
    close();
    offer?.act();
  };
  element("#dismiss").onclick = close;
  element("#notice").hidden = false;
  return close;
}

/**
 * A file of the server's, unless it cannot be had.
 * @param {string} path
 */
export function fetchText(path) {
  return fetch(path)
    .then((answer) => (answer.ok ? answer.text() : undefined))
    .catch(() => undefined);
}

/** Offers a reload if the server now has another client than this one. */
export async function lookForUpdate() {
  const page = (await fetchText(ownPage())) ?? "";
  const served = /data-program="([^"]+)"/.exec(page)?.[1];
  if (served && served !== document.body.dataset.program) {
    notice("The server has a newer version of Brinkmanship. Reload the page to get it.", {
      label: "Reload",
      act: () => location.reload(),
    });
  }
}
