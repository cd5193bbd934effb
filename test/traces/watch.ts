import { fullFrame, newDeltaEncoder, nextFrame } from "../../src/protocol/delta-encoder.ts";
import { decodeFrame, encodeFrame } from "../../src/protocol/frame.ts";
import { emptyReplica, eventOf, viewOf } from "../../src/protocol/replica.ts";
import { endOf } from "../../src/scenario/events.ts";
import { startPlay, stepPlay } from "../../src/scenario/runner.ts";
import { playerById } from "../../src/sim/core/entities.ts";
import { listOf } from "../../src/sim/core/pool.ts";
import { TICK_HZ } from "../../src/sim/math/time.ts";

/**
 * Plays a scenario, and returns what could be seen from outside on each tick. This file is all that traces
 * know of the engine's insides, and it reads neither the sim's state as a whole nor its hash.
 *
 * - `events`: what `tidehost run` reports.
 * - `frames`: what a binary client is sent. Each second it is joined by what a newcomer would be sent.
 * - `view`: what that client then knows, as lists by name: its tables, each kind of event, and changed bags.
 */
export function watch(scenario) {
  const play = startPlay(scenario);
  const encoder = newDeltaEncoder(scenario.rules);
  const { schema } = encoder;
  const replica = emptyReplica(schema);
  const ticks = [];
  let tables;
  let onTheWire;

  function send(world) {
    const hasNewcomer = world.tick % TICK_HZ === 1;
    const frame = nextFrame(encoder, world, hasNewcomer);
    const frames = frame ? [encodeFrame(schema, frame)] : [];
    const told = frames.flatMap((bytes) => decodeFrame(schema, replica, bytes));
    if (frame) tables = withoutTick(viewOf(schema, replica));
    if (hasNewcomer) frames.push(encodeFrame(schema, fullFrame(frame)));

    const view = { ...tables };
    const add = (name, row) => Object.assign(view, { [name]: [...(view[name] ?? []), row] });
    for (const event of told.map((each) => eventOf(schema, replica.tick, each))) add(event.event, event);
    for (const { event, player } of listOf(world.events)) {
      if (event === "kitChanged") add("bags", structuredClone(playerById(world, player).client.kit));
    }
    onTheWire = { frames, view };
  }

  while (ticks.length < scenario.ticks) {
    const events = stepPlay(play, send);
    ticks.push({ tick: ticks.length + 1, events, ...onTheWire });
  }
  ticks.at(-1).events.push(...endingOf(play));
  return ticks;
}

/** Otherwise a frame that carries only a new field would count as a change to the view. */
const withoutTick = ({ tick: _, ...tables }) => tables;

/** The scenario's `end`, with an event for each body. It has what no client sees, such as an enemy's health. */
function endingOf(play) {
  const { players, enemies, pets, game } = endOf(play);
  const lists = { players, enemies, pets, game: game ? [game] : [] };
  return Object.entries(lists).flatMap(([name, rows]) =>
    rows.map((row) => ({ event: `end.${name}`, ...row })),
  );
}
