import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";

/** The events of a scenario. The last is `end`. */
function play(name) {
  const lines = execSync(`npx tidehost run scenarios/${name}.json --json`, { encoding: "utf8" });
  return lines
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
