// Where a caller reaches this host, which behind a proxy is not where the request arrived.

const SCHEME = /^(http|ws)s?$/i;
const HOST = /^([\w.-]{1,253}|\[[\da-f:.]{2,45}\])(:\d{1,5})?$/i;
const PORT = /^\d{1,5}$/;
const PREFIX = /^(\/([\w.~!$&'()*+=:@-]|%[\da-f]{2})+)*\/?$/i;

/**
 * The host's address, with any path prefix and without a last slash. Any caller can send these headers, so the
 * result is fit only for that caller's own answer: never store it, cache it or decide anything by it. A
 * malformed value is passed over, since the player can do nothing about their proxy, and the SDK needs none.
 */
export function publicUrl({ url, headers }: Request): string {
  const direct = new URL(url);
  // Each proxy adds to the end of a list, so the first entry is what the caller asked for.
  const first = (name: string): string => headers.get(name)?.split(",")[0]?.trim() ?? "";
  const forwarded = (name: string): string =>
    new RegExp(`(?:^|;)\\s*${name}="?([^";]*)`, "i").exec(first("forwarded"))?.[1] ?? "";
  const valid = (pattern: RegExp, ...values: string[]): string | undefined =>
    values.find((value) => pattern.test(value));

  const scheme = valid(SCHEME, forwarded("proto"), first("x-forwarded-proto"))?.replace(/^ws/i, "http");
  const host = valid(HOST, forwarded("host"), first("x-forwarded-host")) ?? direct.host;
  const port = /:\d+$/.test(host) ? undefined : valid(PORT, first("x-forwarded-port"));
  const prefix = valid(PREFIX, first("x-forwarded-prefix")) ?? "";
  const address = `${scheme ? `${scheme}:` : direct.protocol}//${host}${port ? `:${port}` : ""}${prefix}`;
  try {
    return new URL(address).href.replace(/\/$/, "");
  } catch {
    // The patterns let through what only `URL` can refuse, such as port 99999.
    return direct.origin;
  }
}
