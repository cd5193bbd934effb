// Each checker watches a rig for one promise. None knows which faults are coming, or what another has seen.

import { isDeepStrictEqual } from "node:util";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { checkReplay } from "../../../src/scenario/replay.ts";
import { playerStateOf } from "../../../src/sim/core/caster.ts";
import { entityFromName, entityName } from "../../../src/sim/core/ids.ts";
import { brokenInvariants } from "../../../src/sim/invariants.ts";
import { TICK_HZ, TICK_MS } from "../../../src/sim/math/time.ts";
import { findDocking } from "../../../src/sim/modules/tide/dockings.ts";
import { landsOf } from "../../../src/sim/modules/tide/lands.ts";
import { arena } from "../arena.ts";
import { replayOf } from "../rig/recording.ts";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const stacksOf = ({ slots, weapon, armor }) => [...slots, weapon, armor].filter(Boolean);

/** In units of driftwood, so that crafting changes nothing. */
export const worthOf = (kit) =>
  sum(stacksOf(kit).map(({ item, count }) => count * (arena.recipes[item]?.inputs.driftwood ?? 1)));

/** Whatever a player is told they own is on the disk already, and stays there. */
function ownership(rig, report) {
  const told = new Map();
  const stored = (you) => rig.disk.world.members.find(({ id }) => id === entityFromName(you)).kit;
  const goods = (kit) =>
    stacksOf(kit)
      .map(({ item, count }) => `${count} ${item}`)
      .sort();
  const players = new Map();
  rig.on("send", (client, message) => {
    if (message.type === "welcome") players.set(client, message.you);
    if (message.type !== "bag") return;
    const you = players.get(client);
    if (!isDeepStrictEqual(goods(message), goods(stored(you)))) {
      report(`${you} is told of [${goods(message)}], and [${goods(stored(you))}] is stored`);
    }
    told.set(you, worthOf(message));
  });
  rig.on("writeWorld", () => {
    for (const [you, worth] of told) if (worthOf(stored(you)) < worth) report(`${you} has lost items`);
  });
}

/** In every transaction, the bags gain exactly what the nodes lose. */
function conservation(rig, report) {
  const held = ({ members }) => sum(members.map(({ kit }) => worthOf(kit)));
  rig.on("writeWorld", (before, after) => {
    // A land that docks again behind a later one, after the clock has jumped back, is full again by right.
    const isBack = ({ cycle }) =>
      after.dockings.some((other) => other.cycle > cycle && !findDocking(before, other));
    const had = (docking) => (isBack(docking) ? [] : (findDocking(before, docking)?.harvested ?? []));
    const taken = after.dockings.map((docking) => sum(docking.harvested) - sum(had(docking)));
    const gained = held(after) - held(before);
    if (gained !== sum(taken) || taken.some((units) => units < 0)) {
      report(`the bags gain ${gained} while the nodes lose ${taken}`);
    }
  });
}

function capacity(rig, report) {
  const { maxPlayers } = rig.disk.world.settings;
  rig.on("send", (_, { type }) => {
    if (type !== "welcome") return;
    const names = rig.clients.filter(({ isOpenAtHost }) => isOpenAtHost).map(({ name }) => name);
    const seats = Math.max(names.length, rig.session.listing().players);
    if (seats > maxPlayers) report(`${seats} seats of ${maxPlayers} are taken`);
    if (new Set(names).size < names.length) report(`a player has two sockets among ${names}`);
  });
}

/** One loop ticks at most five times and then sleeps, so only a second could sleep before it has woken. */
function oneLoop(rig, report) {
  let last;
  rig.on("sleep", (ms) => {
    const { world, time } = rig;
    if (ms > TICK_MS || !world) return;
    if (last?.world === world) {
      if (time.steadyMs < last.untilMs) report("two loops are running");
      if (world.tick - last.tick > 5) report(`${world.tick - last.tick} ticks ran at once`);
    }
    last = { world, tick: world.tick, untilMs: time.steadyMs + ms };
  });
}

/** Frames are deltas, so a replica that has gone wrong stays wrong, and a sample of the ticks finds it. */
function replicas(rig, report) {
  const steps = (units) => Math.round(units * 64);
  const picture = ({ tick, players, enemies }, harvested, name) =>
    [
      tick,
      players.map((p) => `${name(p.id)} ${steps(p.x)} ${steps(p.y)} ${p.hp} ${p.state} ${p.epoch}`).sort(),
      enemies.map((e) => `${name(e.id)} ${steps(e.x)} ${steps(e.y)} ${e.phase} ${e.phaseEndsTick}`).sort(),
      harvested,
    ].join(" | ");
  rig.on("sendState", (client, parcel) => {
    const { tick, players, enemies, record } = rig.world;
    if (tick % 10 !== 0 && client.tick > 0) return;
    const [land] = landsOf(rig.world);
    const bodies = players
      .filter((player) => player.client.presence !== "absent")
      .map((player) => ({ ...player, state: playerStateOf(player), epoch: player.client.epoch }));
    parcel.truth = picture(
      { tick, enemies, players: bodies },
      land && findDocking(record, land)?.harvested,
      entityName,
    );
  });
  rig.on("seeState", (client, { truth }) => {
    const seen = truth && picture(client.view, client.view.lands[0]?.harvested, String);
    if (seen !== truth) report(`${client.name} sees ${seen}, and the host had ${truth}`);
  });
}

/** What waits unread in a socket, and what the journal holds. */
function boundedMemory(rig, report) {
  const unread = new Map();
  const acking = new Set();
  const count = (client, change) => unread.set(client, (unread.get(client) ?? 0) + change).get(client);
  rig.on("sendState", (client) => {
    // Until its first ack arrives a client is held to a number of bytes, which a short run never reaches.
    // The next state may be the one that it is paused on.
    if (count(client, 1) > LIMITS.unackedSecs * TICK_HZ + 2 && acking.has(client)) {
      report(`${unread.get(client)} states wait for ${client.name}`);
    }
    if (client.hasAcked) acking.add(client);
  });
  rig.on("seeState", (client) => count(client, -1));
  rig.on("writeJournal", ({ ticks }, rows) => {
    const [slot] = Object.keys(rows);
    if (ticks.join().split('{"ms"').length - 1 > 10 * TICK_HZ || slot > 60)
      report("the journal outgrows ten minutes");
  });
}

function loopStops(rig, report) {
  rig.on("deserted", () => {
    if (rig.world) report("the run goes on a minute after its last player");
    rig.on("sleep", () => report("a timer is set in a session that should be asleep"));
  });
}

/** The host offers the journal every second, and a run goes on from the last second that the disk kept. */
function freshResume(rig, report) {
  const seconds = new WeakMap();
  let kept;
  let journaled;
  let resumed;
  const fightOf = (world) => ({
    tick: world.tick,
    cycle: landsOf(world)[0]?.cycle,
    guards: world.enemies.map(({ id, hp, ai, type }) => ({
      id,
      mode: ai.mode,
      // A deploy that lowers its health leaves it its last point.
      isLast: hp === 1,
      share: hp / type.hp,
    })),
  });
  rig.on("writeJournal", (segment, rows) => {
    if (!rig.world) return;
    journaled = { world: rig.world, tick: rig.world.tick };
    kept = { ...fightOf(rig.world), atMs: rig.time.wallMs, ended: segment.ended };
    seconds.set(Object.values(rows)[0], kept);
  });
  rig.on("crash", () => {
    kept = seconds.get(rig.disk.newestRow);
  });
  rig.on("log", ({ event, tick }) => {
    const isOwed = kept && !kept.ended && Math.abs(rig.time.wallMs - kept.atMs) < LIMITS.resumeSecs * 1000;
    if (event === "runStarted" && isOwed) report(`a new run starts in place of one at tick ${kept.tick}`);
    if (event !== "runResumed") return;
    if (!(kept?.tick - tick <= TICK_HZ && tick <= kept.tick)) {
      report(`a run that was kept up to tick ${kept?.tick} resumes at ${tick}`);
    }
    resumed = tick === kept?.tick ? kept : undefined;
  });
  rig.on("sleep", () => {
    const { world } = rig;
    if (!world) return;
    if (journaled?.world !== world) journaled = { world, tick: world.tick };
    if (world.tick - journaled.tick > TICK_HZ) report(`no journal is written after tick ${journaled.tick}`);
    const now = resumed && fightOf(world);
    for (const guard of now?.cycle === resumed?.cycle && now ? now.guards : []) {
      const was = resumed.guards.find(({ id }) => id === guard.id);
      const isHealed = was
        ? guard.share > was.share && !guard.isLast && guard.mode === "aggro"
        : resumed.guards.length > 0;
      if (isHealed) report(`the resume has healed ${entityName(guard.id)}`);
    }
    resumed = undefined;
  });
}

function replays(rig, report) {
  rig.on("deserted", () => {
    const { findings } = checkReplay({ rules: rig.rules, segments: replayOf(rig).stretches });
    for (const { kind, tick, recorded, error } of findings) {
      const isRepeated = kind === "threw" ? error.startsWith(recorded.error) : kind === "failedOnHost";
      if (!isRepeated) report(`tick ${tick} ${kind}`);
    }
  });
}

/** The store is never given more than a row holds, no refusal goes unlogged, and only what it took is counted. */
function honestWrites(rig, report) {
  let taken = 0;
  const refused = new Set();
  let logged = 0;
  rig.on("boot", () => {
    taken = 0;
    logged = 0;
    refused.clear();
  });
  rig.on("writeWorld", (_, __, rows) => (taken += rows));
  rig.on("writeJournal", (_, rows) => (taken += Object.keys(rows).length));
  rig.on("refuseJournal", ({ number }, rows, error) => {
    if (error.message.includes("TOOBIG")) report(`segment ${number} is too big for its rows`);
    taken -= Object.keys(rows).length;
    refused.add(number);
  });
  rig.on("log", ({ event }) => event === "journalFailed" && logged++);
  rig.on("sleep", () => {
    if (rig.world?.tick % 25 !== 5) return;
    const { rowsWritten } = rig.session.status().counters;
    if (logged < refused.size) report(`${refused.size} segments were refused, and ${logged} logged`);
    if (rowsWritten !== taken) report(`${rowsWritten} rows are counted, and ${taken} were written`);
  });
}

/** Whatever content the worker handed out, clients and replays end up with the session's. */
function sameContent(rig, report) {
  rig.on("send", (client, { type, content }) => {
    const held = content?.dataHash ?? client.dataHash;
    if (type === "welcome" && held !== rig.rules.content.dataHash) report(`${client.name} has other content`);
  });
  rig.on("deserted", () => {
    const [opening] = rig.session.replay();
    const { content } = JSON.parse(`${opening}]}`);
    if (content.movement.moveSpeed !== rig.rules.content.movement.moveSpeed)
      report("the replay has other content");
  });
}

/** The sim's own invariants hold, and no tick throws that was not poisoned. */
function soundWorld(rig, report) {
  rig.on("sleep", () => {
    if (rig.world?.tick % 10 === 1) for (const sentence of brokenInvariants(rig.world)) report(sentence);
  });
  rig.on("log", ({ event, inputs, error }) => {
    if (event === "tickFailed" && !inputs?.commands?.some(({ name }) => name === "Poison")) report(error);
  });
}

export const CHECKERS = {
  ownership,
  conservation,
  capacity,
  oneLoop,
  replicas,
  boundedMemory,
  loopStops,
  freshResume,
  replays,
  honestWrites,
  sameContent,
  soundWorld,
};
