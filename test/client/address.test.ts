import { afterEach, expect, test, vi } from "vitest";
import { baseOf, inviteUrlAt, socketUrlAt } from "../../src/client/address.ts";
import * as sdk from "../../src/client/index.ts";
import { publicUrl } from "../../src/worker/public-url.ts";

afterEach(() => vi.unstubAllGlobals());

test.each([
  ["http://127.0.0.1:8787/", "http://127.0.0.1:8787"],
  ["HTTPS://Game.example:443/a/b//?session=s#key", "https://game.example/a/b"],
  [new URL("https://game.example/a"), "https://game.example/a"],
  ["/.proxy/api", "https://page.example/.proxy/api"],
  ["./", "https://page.example/play"],
  ["//game.example", "https://game.example"],
])("in a page, the url %s means %s", (url, base) => {
  vi.stubGlobal("location", { href: "https://page.example/play/index.html?session=s" });
  expect(baseOf(url)).toBe(base);
});

test.each([
  "",
  "localhost:8787",
  "127.0.0.1:8787",
  "ws://127.0.0.1",
  "http://",
  "http://[",
  "/api",
  undefined,
])("every call refuses the url %j, and quotes it", async (url) => {
  vi.stubGlobal("fetch", vi.fn());
  const calls = [
    sdk.join({ url, sessionId: "s", name: "Ada" }),
    sdk.quickJoin({ url, name: "Ada" }),
    sdk.createSession(url),
    sdk.importSession(url, {}),
    sdk.listSessions(url),
    sdk.sessionStatus(url, "s"),
    sdk.ownerControls(url, { sessionId: "s", ownerToken: "t" }).access(),
  ];
  for (const { reason } of await Promise.allSettled(calls)) {
    expect(reason).toBeInstanceOf(sdk.TidehostError);
    expect(reason).toMatchObject({ code: "invalidRequest", message: expect.stringContaining(`"${url}"`) });
  }
  expect(fetch).not.toHaveBeenCalled();
});

test("a token function that throws is named as the cause", async () => {
  const token = () => Promise.reject(new Error("Logged out"));
  await expect(sdk.createSession("http://127.0.0.1", { token })).rejects.toThrow(/token.*Logged out/);
});

test("the socket has the caller's prefix once, whether or not the host knew of it", () => {
  for (const start of ["ws://127.0.0.1:8787", "wss://game.example/p"]) {
    expect(socketUrlAt("https://game.example/p", `${start}/v1/sessions/s/socket?ticket=t`)).toBe(
      "wss://game.example/p/v1/sessions/s/socket?ticket=t",
    );
  }
});

test.each([
  ["https://a.example/p", "http://10.0.0.1/play?s", "http://10.0.0.1", "https://a.example/p/play?s"],
  ["https://a.example/p", "https://a.example/?s", "none", "https://a.example/?s"],
  // A host of 0.1.0 sends no header.
  ["https://a.example", "http://a.example/?s", null, "https://a.example/?s"],
  ["http://a.example/p", "http://127.0.0.1:8787/?s", null, "http://a.example/p/?s"],
  ["https://a.example/p", "https://g.me.workers.dev/?s", null, "https://a.example/p/?s"],
  ["https://a.example/p", "https://pages.example/?s", null, "https://pages.example/?s"],
  ["https://a.example/p", "https://a.example/play?s", null, "https://a.example/play?s"],
  ["http://127.0.0.1:8787", "http://localhost:5173/?s", null, "http://localhost:5173/?s"],
])("at %s, the invite %s with the header %s becomes %s", (base, link, header, expected) => {
  expect(inviteUrlAt(base, link, header)).toBe(expected);
});

test.each([
  [{}, "http://inner:8787"],
  [{ "x-forwarded-proto": "https, http", "x-forwarded-host": "a.example, b" }, "https://a.example"],
  [{ "x-forwarded-proto": "wss", "x-forwarded-prefix": "/.proxy/a/" }, "https://inner:8787/.proxy/a"],
  [{ "x-forwarded-host": "a.example", "x-forwarded-port": "81" }, "http://a.example:81"],
  [{ forwarded: 'for=1.2.3.4;Host="[::1]:444";proto=https, host=b' }, "https://[::1]:444"],
  [{ forwarded: "for=1.2.3.4", "x-forwarded-host": "a.example" }, "http://a.example"],
  [{ "x-forwarded-proto": "javascript", "x-forwarded-host": "a@b/c" }, "http://inner:8787"],
  [{ "x-forwarded-host": "a.example:99999" }, "http://inner:8787"],
  ...["//b.example", "p", "/p?q", "/p#f", "/p\\q", "/<p>"].map((prefix) => [
    { "x-forwarded-prefix": prefix },
    "http://inner:8787",
  ]),
])("the host takes the headers %j to mean %s", (headers, expected) => {
  expect(publicUrl(new Request("http://inner:8787/v1/sessions", { headers }))).toBe(expected);
});
