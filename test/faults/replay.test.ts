import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { checkReplay, openReplay, Playback } from "../../src/scenario/replay.ts";
import { hashWorld } from "../../src/sim/snapshot.ts";
import { tidehost } from "../support/cli.ts";
import { scratch } from "../support/command.ts";
import { damage } from "./rig/disk.ts";
import { keepUp, poison } from "./rig/habits.ts";
import { recordPlay, replayOf } from "./rig/recording.ts";
import { Rig } from "./rig/rig.ts";
import { midFight } from "./rig/scenes.ts";

const recorded = replayOf(await recordPlay());

function edited(change) {
  const file = structuredClone(recorded);
  change(file);
  return file;
}

/** Takes the first move out of a segment, and gives the tick that had it. */
function loseMove({ state, ticks }) {
  const index = ticks.findIndex(({ moves }) => moves);
  ticks[index].moves = undefined;
  return state.tick + index + 1;
}

async function withThrow() {
  const { rig } = await midFight();
  const tick = rig.world.tick + 1;
  poison(rig);
  await rig.time.pass(20);
  return { file: replayOf(rig), tick };
}

describe("playing a replay", () => {
  test("gives every hash, across a segment's end and a restart", () => {
    expect(recorded.stretches.map(({ state }) => state.tick)).toEqual([0, 500, 550]);
    expect(checkReplay(openReplay(recorded))).toEqual({ ok: true, ticks: 650, hashes: 13, findings: [] });
  });

  test("names the very tick that differs, and is back on the recording at the next segment", () => {
    let tick;
    const verdict = checkReplay(openReplay(edited((file) => (tick = loseMove(file.stretches[0])))));
    expect(verdict).toMatchObject({ ok: false, hashes: 3, findings: [{ kind: "differs", tick }] });
  });

  test("finds a difference that moves no body, at the next hash", () => {
    const file = edited(({ stretches }) => (stretches[0].ticks[0].commands[0].name = "Eve"));
    expect(checkReplay(openReplay(file)).findings).toMatchObject([{ kind: "differs", tick: 50 }]);
  });

  test("repeats a tick that threw", async () => {
    const { file, tick } = await withThrow();
    const { ok, findings } = checkReplay(openReplay(file));
    expect([ok, findings]).toMatchObject([false, [{ kind: "threw", tick }]]);
    expect(findings[0].error.split("\n")[0]).toBe(findings[0].recorded.error);
  });

  test("tells a tick that could not be saved from one that threw", async () => {
    const rig = new Rig();
    const ada = rig.join("Ada");
    rig.faultAt = (kind) => kind === "world" && "fail";
    keepUp(rig, ada, "gatherer");
    await rig.time.until(() => ada.closed);
    expect(checkReplay(openReplay(replayOf(rig)))).toMatchObject({
      ok: true,
      findings: [
        { kind: "failedOnHost", recorded: { error: expect.stringContaining("could not be saved") } },
      ],
    });
  });

  test("goes without a damaged segment, and keeps the rest", async () => {
    const rig = await recordPlay();
    damage(rig.disk.journal.get("1"), '"digest":', "[{");
    expect(checkReplay(openReplay(replayOf(rig)))).toMatchObject({ ok: true, ticks: 600 });
  });

  test("reaches the same state by seeking, either way, as by stepping", () => {
    const playback = new Playback(openReplay(recorded));
    const hashes = [hashWorld(playback.world)];
    while (playback.position < playback.length) {
      expect(playback.step()).toBeUndefined();
      hashes.push(hashWorld(playback.world));
    }
    for (const position of [650, 0, 501, 500, 499, 551, 550, 30, 31, 600]) {
      playback.seek(position);
      expect([playback.position, hashWorld(playback.world)]).toEqual([position, hashes[position]]);
    }
  });
});

describe("a file is refused by name", () => {
  test.each([
    ["an export", (file) => (file.format = "tidehost-world"), "This is not a replay"],
    ["a newer version", (file) => (file.version = 2), "has version 2, and this Tidehost reads up to 1"],
    [
      "a changed state",
      (file) => file.stretches[1].state.strikeCount++,
      "stretches[1].state: Does not match",
    ],
    ["a broken move", (file) => (file.stretches[0].ticks[7].moves = [[2]]), "stretches[0].ticks[7].moves[0]"],
    ["a tick with no digest", (file) => delete file.stretches[2].ticks[3].digest, "stretches[2].ticks[3]:"],
    ["broken content", (file) => (file.content.enemies.rusher.hp = "many"), "rusher.hp"],
    ["no play", (file) => (file.stretches = []), "holds no play"],
    ["a game's rules, without them", (file) => (file.gameHash = "abc"), "--game"],
  ])("for %s", (_, change, sentence) => {
    expect(openReplay(edited(change))).toContain(sentence);
  });

  test("and not for a field that a later release has added", () => {
    const file = edited((file) => {
      for (const part of [file, file.stretches[0], file.stretches[0].ticks[0]]) part.later = true;
    });
    expect(checkReplay(openReplay(file)).ok).toBe(true);
  });
});

describe("stored replays", () => {
  const folder = "test/fixtures/replays";
  const open = (name) => openReplay(JSON.parse(readFileSync(join(folder, name), "utf8")));

  test.each(readdirSync(folder))("%s opens, and every tick of it plays", (name) => {
    const replay = open(name);
    expect(replay).toHaveProperty("rules");
    const playback = new Playback(replay);
    const findings = Array.from({ length: playback.length }, () => playback.step());
    expect(findings.length).toBeGreaterThan(500);
    expect(findings.filter((finding) => finding?.kind === "threw")).toEqual([]);
  });

  test("this release's plays to its hashes", () => {
    const advice = "The rules have changed. Raise the version if it is released, then: npm run record-replay";
    expect(checkReplay(open(`${manifest.version}.json`)).findings, advice).toEqual([]);
  });
});

describe("tidehost replay", () => {
  const replay = (file, ...args) =>
    tidehost(["replay", join(scratch({ "fight.json": file }), "fight.json"), ...args]);

  test("passes a faithful file, as an editor may have saved it", async () => {
    const { status, stdout } = await replay(
      `\uFEFF${JSON.stringify(recorded, null, 2).replaceAll("\n", "\r\n")}`,
    );
    expect([status, stdout]).toEqual([0, "Played 650 ticks (13.0 s). All 13 hashes match.\n"]);
  });

  test("names the first tick that differs, and the release that recorded it", async () => {
    const file = edited(({ stretches }) => (stretches[0].release = "0.0.1\u001b[2J"));
    const [tick] = file.stretches.map(loseMove);
    const { status, stdout } = await replay(file);
    expect(status).toBe(1);
    expect(stdout.match(/^Tick.*/gm)).toEqual([`Tick ${tick} is the first that differs.`]);
    expect(stdout).toContain("Tidehost 0.0.1\uFFFD[2J recorded it");
  });

  test("gives the verdict as JSON, with the stack of a tick that throws", async () => {
    const { file, tick } = await withThrow();
    const { status, stdout } = await replay(file, "--json");
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      { ok: false, findings: [{ kind: "threw", tick, error: expect.stringContaining("at fitKit") }] },
    ]);
  });

  test("refuses a file that is nested without end", async () => {
    const deep = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
    for (const key of ['"content":{', '"state":{']) {
      const { status, stderr } = await replay(JSON.stringify(recorded).replace(key, `${key}"deep":${deep},`));
      expect([status, stderr]).toEqual([
        1,
        expect.stringMatching(/^\S*fight\.json\S* {2}.*(deep|damaged).*\n$/),
      ]);
    }
  });

  test("refuses a download that was cut short", async () => {
    const { status, stdout, stderr } = await replay(JSON.stringify(recorded).slice(0, 20_000), "--json");
    expect([status, JSON.parse(stdout).ok]).toEqual([1, false]);
    expect(stderr).toMatch(/^\S*fight\.json:1:\d+ {2}\S.*\n$/);
  });
});
