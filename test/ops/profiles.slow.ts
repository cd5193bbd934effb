import { expect, test } from "vitest";
import { tidehost } from "../support/cli.ts";
import { scratch } from "../support/command.ts";
import { crypt, guestWith } from "../support/crypt.ts";
import { connect } from "../support/plain-client.ts";
import { until } from "../support/until.ts";
import { asOperator, ownServer, quickJoin } from "./support.ts";

test("a world of quick join's hands its profiles back before it expires", async () => {
  const host = await ownServer({
    ...crypt(),
    limits: { emptyRunSecs: 1 },
    vars: { JOURNAL_HOURS: "0.0005" },
  });
  const guest = await guestWith(host, 20);
  const { sessionId, url } = (await quickJoin(host, guest)).body;
  const client = await connect(url);
  await until(() => client.me());
  await client.leave();
  await until(async () => (await host.status(sessionId)).error?.code === "sessionNotFound");
  const { body } = await host.call("POST", "/v1/profiles/read", { body: guest, ...asOperator });
  expect(body).toEqual({ id: expect.any(String), profile: { gold: 20 } });
});

test("a backup has every page of profiles", async () => {
  const host = await ownServer({ ...crypt(), limits: { profilesPerPage: 2 } });
  await Promise.all(Array.from({ length: 41 }, (_, gold) => guestWith(host, gold)));
  const args = ["sessions", "backup", host.url, "--json", "--token", asOperator.token];
  const { stdout } = await tidehost(args, { cwd: scratch() });
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, profiles: { saved: 41, failed: [] } });
});
