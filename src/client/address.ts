// The host's address, as the caller gave it. Behind a proxy the host cannot know it, so what the host says of
// its own address is put right here. It works on text, because most of React Native's `URL` throws.

import { TidehostError } from "./error.ts";

const ADDRESS = /^(https?):\/\/([^\s/?#]+)([^?#]*)/i;
/** Where a proxy usually finds a host: on its own machine, or on Cloudflare. */
const USUAL_UPSTREAM = /^(127(\.\d+){3}|localhost|\[::1\]|.+\.workers\.dev)(:\d+)?$/;

/** The caller's `url` made absolute, without a query or a last slash. */
export function baseOf(url: string): string {
  const text = String(url).trim();
  const page = globalThis.location?.href;
  try {
    const [, scheme, host, path = ""] =
      ADDRESS.exec(page && /^[./]/.test(text) ? new URL(text, page).href : text) ?? [];
    if (!scheme) throw new TypeError("It does not start with http:// or https://.");
    // Only `URL` can tell whether the host and the port are well formed.
    return String(new URL("v1", `${scheme.toLowerCase()}://${host}${path.replace(/\/*$/, "/")}`)).slice(
      0,
      -3,
    );
  } catch (cause) {
    const examples = `http://127.0.0.1:8787${page ? ", or a path such as /api" : ""}`;
    const message = `url must be the host's address, such as ${examples}, and "${text}" is not.`;
    throw new TidehostError("invalidRequest", message, { cause });
  }
}

/** The socket that a join's answer names, at the caller's address. */
export function socketUrlAt(base: string, answered: string): string {
  const route = /\/v1\/sessions\/[^/]+\/socket\?.*/.exec(answered)?.[0];
  return route ? base.replace(/^http/, "ws") + route : answered;
}

/** An invite link at the caller's address, unless it leads to a page elsewhere. `hostsBase` is the host's header. */
export function inviteUrlAt(base: string, link: string, hostsBase: string | null): string {
  const start = hostsBase ?? guessHostsBase(base, link);
  return start && link.startsWith(`${start}/`) ? base + link.slice(start.length) : link;
}

/**
 * A host of 0.1.0 does not say whether a link is to itself or to its `gameUrl`. This takes it for the host's
 * only if it looks like the caller's address as seen from behind a proxy. Otherwise the link is left as it is.
 */
function guessHostsBase(base: string, link: string): string | undefined {
  const [, ourScheme, ourHost, prefix] = ADDRESS.exec(base) ?? [];
  const [, scheme, host = "", path] = ADDRESS.exec(link) ?? [];
  const lostHttps = ourScheme === "https" && scheme === "http";
  const lostPrefix = prefix !== "" && path === "/";
  const isTheHost = host === ourHost || USUAL_UPSTREAM.test(host);
  return isTheHost && (lostHttps || lostPrefix) ? `${scheme}://${host}` : undefined;
}
