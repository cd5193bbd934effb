import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

/** The events of a scenario. The last is `end`. */
function play(name) {
  const args = ["node_modules/tidehost/bin/tidehost.js", "run", `scenarios/${name}.json`, "--json"];
  return execFileSync(process.execPath, args, { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("a kill is scored", () => {
  const events = play("duel");
  assert.ok(
    events.some(({ event, victim, lethal }) => event === "swingLanded" && victim === "foe" && lethal),
  );
  assert.equal(events.at(-1).game.kills, 1);
});
