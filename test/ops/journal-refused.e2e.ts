import { expect, test } from "vitest";
import { enter } from "../support/plain-client.ts";
import { until } from "../support/until.ts";
import { ownServer, RIGGED } from "./support.ts";

test("a chapter that outgrows its row is logged and is not counted as written, and play goes on", async () => {
  const server = await ownServer({ worker: RIGGED });
  const { sessionId } = await server.create();
  const ada = await enter(server, sessionId);
  const passes = (tick) => until(() => ada.last("state").tick > tick);
  await passes(60);

  await server.call("GET", "/rig?journal=oversized");
  await until(() => server.logs.some((line) => /"journalFailed".*TOOBIG/.test(line)));
  const { counters } = await server.status(sessionId);
  await passes(ada.last("state").tick + 110);
  expect((await server.status(sessionId)).counters.rowsWritten).toBe(counters.rowsWritten);
});
