// The promises of a game with objects, scripts and profiles. Each checker is given every session of the host.

import { visitor } from "../rig/rig.ts";
import { ROOMS } from "./game.ts";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const hallOf = (world) => world.areas.find((area) => area?.name === "hall");
const lying = (world, item) => hallOf(world).pickups.filter((pickup) => pickup.item === item).length;
const opened = (world) => hallOf(world).doors.filter(({ open }) => open).length;
const unheard = ({ script }, name) => script.unheard.filter(({ event }) => event === name).length;

const inBags = ({ members }, item) =>
  sum(members.flatMap(({ kit }) => kit.slots.map((stack) => (stack?.item === item ? stack.count : 0))));

/** After every tick, what the store has gained since the run began is exactly what the run has given up. */
function balance(what, stored, givenUp) {
  return (rigs, report) => {
    for (const rig of rigs) {
      const atStart = new Map();
      let runId;
      let latest;
      rig.on("log", ({ event, tick }) => {
        if (event === "runStarted") latest = stored(rig.disk.world);
        // A run that resumes before its first tick gets a new id too.
        if (event === "runStarted" || (event === "runResumed" && tick === 0))
          atStart.set(rig.time.wallMs.toString(36), latest);
      });
      rig.on("send", (_, message) => {
        if (message.type === "welcome") runId = message.runId;
      });
      rig.on("sleep", (ms) => {
        if (!rig.world || ms > 20) return;
        const [gained, given] = [stored(rig.disk.world) - atStart.get(runId), givenUp(rig.world)];
        if (gained !== given)
          report(`${rig.id} has stored ${gained} ${what}, and its run has given ${given}`);
      });
    }
  };
}

/** A key is on the ground, in a bag, or in a door that is open. */
const keys = balance(
  "keys",
  (stored) => inBags(stored, "key"),
  (world) => ROOMS.length - lying(world, "key") - opened(world),
);

/** Each room has a coin, and each door that opens sets a timer that drops another. */
const pickups = balance(
  "coins",
  (stored) => inBags(stored, "coin"),
  (world) => {
    const dropped = opened(world) - unheard(world, "doorChanged") - world.script.timers.length;
    return ROOMS.length + dropped - lying(world, "coin");
  },
);

const bosses = balance(
  "wins",
  (stored) => stored.game?.wins ?? 0,
  (world) => ROOMS.length - world.enemies.filter(({ hp }) => hp > 0).length - unheard(world, "died"),
);

/** A new run would balance too, so a run must not be given up, unless a deploy has changed how its last ticks play. */
function resumes(rigs, report) {
  for (const rig of rigs) {
    let last;
    rig.on("writeWorld", (_, __, ___, { checkpoint }) => {
      if (checkpoint) last = { rules: rig.world?.rules, isInputs: "checkpoint-inputs" in checkpoint };
    });
    rig.on("log", ({ event, cause }) => {
      const mayDrop = last?.isInputs && last.rules !== rig.rules;
      if (event === "journalDropped" && !mayDrop) report(`${rig.id} drops its run: ${cause}`);
    });
  }
}

/** After every write anywhere, each profile has one holder at most, and holds what the sessions' books say. */
function profiles(rigs, report, names) {
  const [{ accounts }] = rigs;
  function check() {
    for (const name of names) {
      const { key } = visitor(name);
      const { json = "{}", holder } = accounts.records.get(key) ?? {};
      const rows = rigs.flatMap(({ disk }) => disk.profiles.get(key) ?? []);
      if (rows.some(({ released, lease }) => !released && lease !== holder?.lease)) {
        report(`a session holds ${name}'s profile without its account's leave`);
      }
      const { gold = 0 } = rows.find(({ lease }) => lease === holder?.lease)?.profile ?? JSON.parse(json);
      const earned = sum(rigs.map(({ disk }) => disk.world.game?.earned?.[name] ?? 0));
      if (gold !== earned) report(`${name} has earned ${earned}, and has ${gold}`);
    }
  }
  accounts.onWrite = check;
  for (const rig of rigs) {
    rig.on("writeWorld", check);
    rig.on("deleted", check);
    rig.on("send", ({ name }, { type, set }) => {
      if (type !== "synced") return;
      const stored = rig.disk.profiles.get(visitor(name).key)?.profile.gold ?? 0;
      if (set.gold !== stored) report(`${name} is told of ${set.gold} gold, and ${stored} is stored`);
    });
  }
}

/** Once everyone has gone, no session keeps a profile. */
function handedBack(rigs, report) {
  for (const rig of rigs) {
    rig.on("settled", () => rig.disk.profiles.size > 0 && report(`${rig.id} still has a profile`));
  }
}

export const VAULT_CHECKERS = { keys, pickups, bosses, resumes, profiles, handedBack };
