// All that one handler has asked for. Nothing of it touches the world until `commit`, so a handler that throws is
// undone by dropping this.

import { figure } from "../../faults/wording.ts";
import { queueActions, queueWorldActions } from "../core/action-queue.ts";
import type { Action } from "../core/definitions/action.ts";
import type { Entity, Npc, Player } from "../core/entity.ts";
import { kitChanged } from "../core/equipment.ts";
import { emit } from "../core/events.ts";
import { type EntityId, NOBODY, type Numbering } from "../core/ids.ts";
import type { Slots } from "../core/inventory.ts";
import type { World } from "../core/world.ts";
import { copyPoint, type Point } from "../math/vector.ts";
import { CUSTOM_EVENT } from "./custom-event.ts";
import { checkCustomName, parseAs } from "./definition.ts";
import type { Draft } from "./draft.ts";
import { GAME_LIMITS } from "./limits.ts";
import { plainJson } from "./plain-data.ts";
import { keepingProtoKey } from "./proto-key.ts";
import type { ScriptState, Timer } from "./script-state.ts";
import { type OpenState, openProfile, openRun, openWorldState } from "./state.ts";
import { addTimers, checkRoomForTimers } from "./timers.ts";

interface Deed {
  /** `null` for an action on the world. */
  target: Entity | null;
  action: Action;
  source?: EntityId;
  direction?: Point;
}

export class Changes {
  readonly world: World;
  readonly script: ScriptState;
  /** The enemies that it has spawned. */
  readonly newcomers = new Map<EntityId, Npc>();
  /** Those of their teams that the run has not had. */
  readonly teams = new Set<string>();
  /** Each bag that it has changed, as that is to be. */
  readonly bags = new Map<Player, Slots>();
  timers: Timer[] = [];
  hasReset = false;

  readonly #draft: Draft;
  readonly #deeds: Deed[] = [];
  readonly #told: { name: string; fields: object; to: EntityId }[] = [];
  readonly #indexesTaken = new Map<Numbering, number>();
  #cost = 0;
  // Each is opened when it is first used, which many handlers never do.
  #state: OpenState | undefined;
  #run: OpenState | undefined;
  readonly #profiles = new Map<EntityId, OpenState>();

  constructor(world: World, script: ScriptState, draft: Draft) {
    this.world = world;
    this.script = script;
    this.#draft = draft;
  }

  get state(): unknown {
    this.#state ??= openWorldState(this.#draft, this.script, this.world.record.game);
    return this.#state.value;
  }

  get run(): unknown {
    this.#run ??= openRun(this.#draft, this.script, this.hasReset ? undefined : this.script.run);
    return this.#run.value;
  }

  profileOf(player: Player): unknown {
    const profile = this.#profiles.get(player.id) ?? openProfile(this.#draft, this.script, player);
    this.#profiles.set(player.id, profile);
    return profile.value;
  }

  /** Throws if this many more actions would pass the tick's limit. */
  checkRoomFor(actions: number): void {
    const { spent } = this.script;
    if (
      actions + this.#cost + (spent.tick === this.world.tick ? spent.actions : 0) >
      GAME_LIMITS.actionsPerTick
    )
      throw new RangeError(
        `Handlers may ask for ${figure(GAME_LIMITS.actionsPerTick)} actions in one tick at most.`,
      );
  }

  spend(actions: number): void {
    this.checkRoomFor(actions);
    this.#cost += actions;
  }

  queue(deed: Deed): void {
    // A reset is the way out, since it drops what is waiting.
    if (this.script.unheard.length >= GAME_LIMITS.unheardEvents && !this.hasReset)
      throw new RangeError(
        `${figure(GAME_LIMITS.unheardEvents)} events that scripts have caused are still waiting for their listeners. ` +
          "Does a listener cause the event that it listens to?",
      );
    this.spend(1);
    this.#deeds.push(deed);
  }

  /** The index of the next enemy to be numbered there. */
  takeIndex(numbering: Numbering): number {
    const taken = this.#indexesTaken.get(numbering) ?? 0;
    this.#indexesTaken.set(numbering, taken + 1);
    return numbering.nextIndex + taken;
  }

  /** What the handler then does to `run`, and the timers that it then sets, belong to the new run. */
  resetRun(): void {
    this.spend(GAME_LIMITS.resetCost + this.world.enemies.length);
    this.hasReset = true;
    this.#run = undefined;
    this.timers = [];
    this.teams.clear();
    this.#deeds.push({ target: null, action: { do: "resetRun" } });
  }

  /** `to` is the one player who is to hear of it, or `NOBODY` for all. */
  tell(to: EntityId, name: string, fields: unknown = {}): void {
    checkCustomName(name, "An event's name");
    if (
      typeof fields !== "object" ||
      !fields ||
      Array.isArray(fields) ||
      "event" in fields ||
      "tick" in fields
    )
      throw new TypeError(`The fields of ${name} must be an object, with no "event" and no "tick".`);
    const copyOf = (value: unknown): object => JSON.parse(plainJson(value, "fields", GAME_LIMITS.eventChars));
    const schema = this.script.game.events.get(name);
    const told = schema ? copyOf(parseAs(keepingProtoKey(schema), copyOf(fields), name)) : copyOf(fields);
    this.spend(1);
    this.#told.push({ name, fields: told, to });
  }

  /** Checks what the handler has done, and may throw. What it returns makes that take effect, and cannot throw. */
  prepare(): () => void {
    const { world, script } = this;
    const state = this.#state?.finish();
    const run = this.#run?.finish();
    const profiles = [...this.#profiles].map(([player, profile]) => ({ player, profile: profile.finish() }));
    checkRoomForTimers(this.hasReset ? [] : script.timers, this.timers);
    return () => {
      if (state) world.record.game = state;
      if (run || this.hasReset) script.run = run;
      if (this.hasReset) script.timers = [];
      addTimers(script, this.timers);
      for (const { player, profile } of profiles) {
        if (!profile) continue;
        script.profiles.set(player, profile);
        emit(world.events, "profileChanged").player = player;
      }
      this.#commitToBodies();
    };
  }

  #commitToBodies(): void {
    const { world } = this;
    const { spent } = this.script;
    spent.actions = this.#cost + (spent.tick === world.tick ? spent.actions : 0);
    spent.tick = world.tick;
    for (const [player, slots] of this.bags) {
      player.client.kit.slots = slots;
      kitChanged(world, player);
    }
    for (const [numbering, taken] of this.#indexesTaken) numbering.nextIndex += taken;
    for (const { target, action, source = NOBODY, direction } of this.#deeds) {
      if (!target) {
        queueWorldActions(world.actions, [action]);
        continue;
      }
      const entry = queueActions(world.actions, source, target, [action]);
      // Each action says for itself whether it needs a body that is standing.
      entry.reachesFallen = true;
      if (direction) copyPoint(entry.direction, direction);
    }
    for (const { to, ...event } of this.#told) {
      if (to === NOBODY) Object.assign(emit(world.events, CUSTOM_EVENT), event);
      else Object.assign(emit(world.events, "gameTold"), event, { player: to });
    }
    emit(world.events, "gameRan");
  }
}
