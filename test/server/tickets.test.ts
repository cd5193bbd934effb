import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../src/protocol/limits.ts";
import { readTicket, signTicket } from "../../src/worker/tickets.ts";

test("a ticket that is too old to open a socket is still good for leaving its own session", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const pass = { key: "k", name: "Ada" };
  const ticket = await signTicket("secret", "ours", pass);
  vi.advanceTimersByTime((LIMITS.ticketSecs + 2) * 1000);
  await expect(readTicket("secret", "ours", ticket)).rejects.toThrow("too old");
  await expect(readTicket("secret", "theirs", ticket, { ofAnyAge: true })).rejects.toThrow("another session");
  expect(await readTicket("secret", "ours", ticket, { ofAnyAge: true })).toEqual(pass);
});
