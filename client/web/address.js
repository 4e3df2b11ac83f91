// The page's address. On a server's own page it is the path. On join.html, which any static host
// can serve, all of it is in the fragment: `#RELAY/relay/KEY`, then `/TABLE` or `?SCREEN`.

const JOIN_PAGE = "join.html";
const joining = location.pathname.endsWith(`/${JOIN_PAGE}`);

/** The fragment's server, and its table or screen. */
function fragment() {
  const [, server, rest] = /^#?((?:[^/?]*\/?){0,2}[^/?]*)(.*)$/.exec(location.hash) ?? [];
  return { server, rest };
}

const firstServer = fragment().server;

// Another host's link, pasted into this tab, changes only the fragment.
addEventListener("hashchange", () => {
  if (joining && fragment().server !== firstServer) location.reload();
});

/** The link of the one server that this page reaches. */
export function server() {
  if (joining) return `https://${location.host}/${JOIN_PAGE}#${firstServer}`;
  const port = location.port || (location.protocol === "https:" ? 443 : 80);
  return `brink://${location.hostname}:${port}/${pin()}`;
}

/** Where the client's files are. */
export function site() {
  return new URL(joining ? "." : "/", location.href).href;
}

/** The page, as it would be loaded now. */
export function ownPage() {
  return joining ? location.pathname : "/";
}

/** The desktop client needs the fingerprint of a key that the server made for itself. */
function pin() {
  const key = document.querySelector("meta[name=brink-key][data-self-made]");
  return key ? `#${key.getAttribute("content")}` : "";
}

export function address() {
  if (!joining) return location.pathname + location.search;
  const { rest } = fragment();
  return /^\/[^?]/.test(rest) ? `/t${rest}` : `/${rest.replace(/^\//, "")}`;
}

/**
 * @param {string} path
 * @param {boolean} replace Whether Back should skip the address that is left.
 */
export function setAddress(path, replace) {
  // Either way, the address stays a link that the desktop client takes.
  const whole = joining ? `#${firstServer}${path.replace(/^\/(t(?=\/))?/, "")}` : path + pin();
  try {
    history[replace ? "replaceState" : "pushState"](null, "", whole);
  } catch {
    // Safari refuses a page that changes its address too often. The next change puts it right.
  }
}
