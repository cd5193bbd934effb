// One run of one handler. It works on copies, so a handler that throws or refuses leaves no trace.

import type { Player } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { type EntityId, NOBODY } from "../core/ids.ts";
import type { World } from "../core/world.ts";
import { type Random, randomFrom } from "../math/random.ts";
import type { GamePlayer, GameWorld } from "./api.ts";
import { draftPlayer, idFor, showEnemy } from "./bodies.ts";
import { guardBuiltIns } from "./built-ins.ts";
import { CUSTOM_EVENT } from "./custom-event.ts";
import { checkCustomName, type GameRules } from "./definition.ts";
import { Draft } from "./draft.ts";
import { GAME_LIMITS, plainJson } from "./plain-data.ts";
import { type OpenState, openState } from "./state.ts";

class Refusal extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

type Run = (seen: GameWorld<unknown>, draft: Draft) => unknown;

/** Runs a handler, and never throws. `sender` is whose command it is, or `NOBODY`. */
export function takeTurn(world: World, game: GameRules, handler: string, sender: EntityId, run: Run): void {
  try {
    attempt(world, game, run, []);
  } catch (error) {
    if (!(error instanceof Refusal)) {
      const cause = error instanceof Error ? `${error.name}: ${error.message}` : "It threw what is no Error.";
      Object.assign(emit(world.events, "gameFailed"), { handler, player: sender, cause });
    } else if (sender !== NOBODY) {
      const { code, message } = error;
      Object.assign(emit(world.events, "gameRefused"), { player: sender, code, message });
    }
  }
}

/**
 * Nothing can tell `scores.hasOwnProperty(name)` from the score of a player of that name, until the call throws.
 * So a handler first runs with no inherited method, and then again with each one that it turns out to call.
 */
function attempt(world: World, game: GameRules, run: Run, lent: readonly string[]): void {
  const draft = new Draft(lent);
  let wanted: string | undefined;
  try {
    const { seen, prepare } = draftWorld(world, game, draft);
    const commit = guardBuiltIns(() => {
      checkNoPromise(run(seen, draft));
      return prepare();
    });
    commit();
  } catch (error) {
    wanted = draft.methodWantedBy(error);
    if (wanted === undefined) throw error;
  } finally {
    draft.close();
  }
  if (wanted !== undefined) attempt(world, game, run, [...lent, wanted]);
}

function checkNoPromise(result: unknown): void {
  if (!(result instanceof Promise)) return;
  // The error below reports this handler. Left unhandled, a later rejection would end a Node process.
  result.catch(() => {});
  throw new TypeError("A handler runs inside one tick, so it cannot return a promise.");
}

interface DraftWorld {
  seen: GameWorld<unknown>;
  /** Checks what the handler has done, and may throw. What it returns makes that take effect, and cannot throw. */
  prepare(): () => void;
}

function draftWorld(world: World, game: GameRules, draft: Draft): DraftWorld {
  const { record, events, tick, nowMs } = world;
  const players = new Map<Player, ReturnType<typeof draftPlayer>>();
  const told: { name: string; fields: object }[] = [];
  // Both are made when they are first used, which many handlers never do.
  let state: OpenState | undefined;
  let random: Random | undefined;

  const playerOf = (row: Player): GamePlayer => {
    const drafted = players.get(row) ?? draftPlayer(world, row);
    players.set(row, drafted);
    return drafted.player;
  };
  const seen: GameWorld<unknown> = {
    tick,
    nowMs,
    get state() {
      const kind = { name: "state", schema: game.state, mostChars: GAME_LIMITS.stateChars };
      state ??= openState(draft, kind, record.game);
      return state.value;
    },
    get players() {
      return world.players.filter(({ client }) => client.presence !== "absent").map(playerOf);
    },
    get enemies() {
      return world.enemies.map((row) => showEnemy(world, row));
    },
    player(id) {
      const row = world.players.find((each) => idFor(world, each.id) === id);
      return row && playerOf(row);
    },
    enemy(id) {
      const row = world.enemies.find((each) => idFor(world, each.id) === id);
      return row && showEnemy(world, row);
    },
    random() {
      // Each turn that takes effect adds an event, so no two of a tick share a stream.
      random ??= randomFrom(record.seed, "game", nowMs, tick, events.count);
      return random();
    },
    tell(name, fields = {}) {
      checkCustomName(name, "An event's name");
      if (Object(fields) !== fields || Array.isArray(fields) || "event" in fields || "tick" in fields)
        throw new TypeError(`The fields of ${name} must be an object, with no "event" and no "tick".`);
      told.push({ name, fields: JSON.parse(plainJson(fields, "fields", GAME_LIMITS.eventChars)) });
    },
    refuse(code, message) {
      checkCustomName(code, "A refusal's code");
      throw new Refusal(code, `${message}`);
    },
  };

  function prepare(): () => void {
    const changed = state?.finish();
    return () => {
      if (changed) record.game = changed;
      for (const player of players.values()) player.commit();
      for (const event of told) Object.assign(emit(events, CUSTOM_EVENT), event);
      emit(events, "gameRan");
    };
  }

  return { seen: Object.freeze(seen), prepare };
}
