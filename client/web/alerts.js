// The three ways of calling a player back: a sound, a mark on the tab, and a notification.

import { notice } from "./messages.js";

/** @type {AudioContext | undefined} */
let speaker;
let sounding = 0;
let title = "Brinkmanship";
let flagged = false;
let offered = false;

export function listen() {
  // A page may sound only if it opened the speaker during a click or a key press.
  const open = () => {
    if (speaker || typeof AudioContext !== "function") return;
    speaker = new AudioContext();
    speaker.resume().then(rest, () => {});
  };
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, open, true);
  for (const back of ["focus", "pointerdown"]) addEventListener(back, () => setFlag(false), true);
}

/** An open speaker would keep a phone awake. */
function rest() {
  if (sounding === 0) speaker?.suspend();
}

/**
 * @param {Float32Array} samples
 * @param {number} rate
 */
export function play(samples, rate) {
  if (!speaker) return;
  const source = speaker.createBufferSource();
  source.buffer = speaker.createBuffer(1, samples.length, rate);
  source.buffer.getChannelData(0).set(samples);
  source.connect(speaker.destination);
  source.onended = () => {
    sounding -= 1;
    // The device may not have played all that it has taken.
    setTimeout(rest, 500);
  };
  sounding += 1;
  source.start();
  speaker.resume().catch(() => {});
}

/** @param {string} words */
export function setTitle(words) {
  title = words;
  document.title = flagged ? `● ${title}` : title;
}

export function flag() {
  setFlag(true);
}

/** @param {boolean} on */
function setFlag(on) {
  if (flagged === on) return;
  flagged = on;
  setTitle(title);
  (on ? navigator.setAppBadge?.() : navigator.clearAppBadge?.())?.catch(() => {});
}

/** Offers notifications, once a visit. The browser's own question needs a click. */
function askToNotify() {
  if (offered || globalThis.Notification?.permission !== "default") return;
  offered = true;
  notice("This browser can tell you of your turn while you look at something else.", {
    label: "Notify me",
    act: () => Notification.requestPermission(),
  });
}

/**
 * @param {string} heading
 * @param {string} body
 */
export async function notify(heading, body) {
  if (globalThis.Notification?.permission !== "granted") return askToNotify();
  // The tag makes one notification of the same one from two tabs.
  const icon = `${document.body.dataset.icons}/icon-192.png`;
  const options = { body, icon, tag: `${heading}\n${body}` };
  try {
    const shown = new Notification(heading, options);
    shown.onclick = () => {
      window.focus();
      shown.close();
    };
  } catch {
    await notifyByWorker(heading, options).catch(() => {});
  }
}

/**
 * Phones show only a service worker's notifications.
 * @param {string} heading
 * @param {NotificationOptions} options
 */
async function notifyByWorker(heading, options) {
  const worker = await navigator.serviceWorker.register(new URL("notifier.js", import.meta.url));
  const starting = worker.installing ?? worker.waiting;
  while (!worker.active && starting && starting.state !== "redundant") {
    await new Promise((changed) => (starting.onstatechange = changed));
  }
  await worker.showNotification(heading, options);
}
