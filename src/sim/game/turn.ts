// One run of one handler. It works on copies, so a handler that throws or refuses leaves no trace.

import { emit, OWN_EVENT } from "../events.ts";
import { type ActorId, NOBODY } from "../ids.ts";
import { type Random, randomFrom } from "../math/random.ts";
import type { Player } from "../player.ts";
import type { World } from "../world.ts";
import type { GamePlayer, GameWorld } from "./api.ts";
import { draftPlayer, idFor, showEnemy } from "./bodies.ts";
import { checkOwnName, type GameRules, parseAs } from "./definition.ts";
import { GAME_LIMITS, plainJson } from "./plain-data.ts";

class Refusal extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** Runs a handler, and never throws. `sender` is whose command it is, or `NOBODY`. */
export function takeTurn(
  world: World,
  game: GameRules,
  handler: string,
  sender: ActorId,
  run: (seen: GameWorld<unknown>) => unknown,
): void {
  try {
    const { seen, commit } = draftWorld(world, game);
    const result = run(seen);
    if (result instanceof Promise) {
      // The error below reports this handler. Left unhandled, a later rejection would end a Node process.
      result.catch(() => {});
      throw new TypeError("A handler runs inside one tick, so it cannot return a promise.");
    }
    commit();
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

function draftWorld(world: World, game: GameRules): { seen: GameWorld<unknown>; commit(): void } {
  const { record, events, tick, nowMs } = world;
  const drafts = new Map<Player, ReturnType<typeof draftPlayer>>();
  const told: { name: string; fields: object }[] = [];
  // Both are made when they are first used, which many handlers never do.
  let state: { value: unknown; json: string } | undefined;
  let random: Random | undefined;

  const playerOf = (row: Player): GamePlayer => {
    const draft = drafts.get(row) ?? draftPlayer(world, row);
    drafts.set(row, draft);
    return draft.player;
  };
  const seen: GameWorld<unknown> = {
    tick,
    nowMs,
    get state() {
      if (!state) {
        const value = parseAs(game.state, record.game ?? {}, "state");
        // A schema may hand back parts of its input, or of its own defaults.
        const json = plainJson(value, "state", GAME_LIMITS.stateChars);
        state = { value: JSON.parse(json), json };
      }
      return state.value;
    },
    get players() {
      return world.players.filter(({ presence }) => presence !== "absent").map(playerOf);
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
      checkOwnName(name, "An event's name");
      if (Object(fields) !== fields || Array.isArray(fields) || "event" in fields || "tick" in fields)
        throw new TypeError(`The fields of ${name} must be an object, with no "event" and no "tick".`);
      told.push({ name, fields: JSON.parse(plainJson(fields, "fields", GAME_LIMITS.eventChars)) });
    },
    refuse(code, message) {
      checkOwnName(code, "A refusal's code");
      throw new Refusal(code, `${message}`);
    },
  };

  function commit(): void {
    const json = state && plainJson(state.value, "state", GAME_LIMITS.stateChars);
    if (json !== undefined && json !== state?.json) {
      // A state that its own schema refuses could never be read again.
      parseAs(game.state, JSON.parse(json), "state");
      record.game = JSON.parse(json);
    }
    for (const draft of drafts.values()) draft.commit();
    for (const event of told) Object.assign(emit(events, OWN_EVENT), event);
    emit(events, "gameRan");
  }

  return { seen: Object.freeze(seen), commit };
}
