import type { Rules } from "../content/rules.ts";
import type { Command, TickInputs } from "../sim/commands.ts";
import type { EntityId } from "../sim/core/ids.ts";
import { itemAt } from "../sim/core/pool.ts";
import type { World } from "../sim/core/world.ts";
import { FRACTION } from "../sim/math/vector.ts";
import type { Container } from "../sim/script/plain-data.ts";
import { tick } from "../sim/tick.ts";
import type { InputQueue } from "./connection.ts";
import type { GameFaults } from "./game-faults.ts";
import type { Journal } from "./journal.ts";
import { Replicator } from "./replicator.ts";
import type { Member } from "./stored-world.ts";
import type { WorldStore } from "./world-store.ts";

const NONE: readonly never[] = [];

function takeAll<Input>(queue: Input[]): readonly Input[] {
  return queue.length > 0 ? queue.splice(0) : NONE;
}

/** One period of play: the live world, its queued inputs, and the order of a step. */
export class Run {
  readonly world: World;
  readonly replicator: Replicator;
  readonly inputs: InputQueue = { moves: [], commands: [] };
  readonly #worldStore: WorldStore;
  readonly #journal: Journal;
  /** The inputs of the tick that is running. */
  readonly #taken: TickInputs = { nowMs: FRACTION, moves: NONE, commands: NONE };

  constructor(rules: Rules, world: World, worldStore: WorldStore, journal: Journal, gameFaults: GameFaults) {
    this.world = world;
    this.replicator = new Replicator(rules, journal.begin(world), (player, cause) =>
      gameFaults.log(world, { handler: "sync", player, cause }),
    );
    this.#worldStore = worldStore;
    this.#journal = journal;
  }

  command(command: Command): void {
    this.inputs.commands.push(command);
    if (command.type === "leave") this.#worldStore.hurry(command.player);
  }

  /** The join carries a profile only if the run lacks it, or each reconnection would copy it into the journal. */
  join({ id: player, name, kit }: Member): void {
    let isHeld = this.world.script?.profiles.has(player);
    for (const command of this.inputs.commands) {
      if (command.player !== player) continue;
      if (command.type === "releaseProfile") isHeld = false;
      else if (command.type === "join" && command.profile) isHeld = true;
    }
    this.command({
      type: "join",
      player,
      name,
      kit,
      profile: isHeld ? undefined : this.#worldStore.profileOf(player),
    });
  }

  /** No command that is waiting may change the profile, for the account may already have been told what it holds. */
  releaseProfile(player: EntityId): void {
    const { commands } = this.inputs;
    for (const command of commands) {
      if (command.type === "join" && command.player === player) command.profile = undefined;
    }
    commands.unshift({ type: "releaseProfile", player });
  }

  /** If it throws, nothing of this tick has been told to anyone, and the run is of no more use. */
  step(nowMs: number): void {
    const inputs = this.#taken;
    inputs.nowMs = nowMs;
    inputs.moves = takeAll(this.inputs.moves);
    inputs.commands = takeAll(this.inputs.commands);
    this.#journal.noteInputs(this.world, inputs);
    tick(this.world, inputs);
    if (this.#hasChanges()) this.#saveChanges();
    this.#worldStore.saveWaiting(nowMs);
    this.replicator.replicate(this.world);
    this.#journal.noteOutcome(this.world);
  }

  /** Most ticks of a fight have events and nothing to save, so this finds that out without making anything. */
  #hasChanges(): boolean {
    const { events, record } = this.world;
    for (let i = 0; i < events.count; i++) {
      const { event } = itemAt(events, i);
      if (event === "kitChanged" || event === "profileChanged") return true;
    }
    // What is stored changes only in a tick that emits an event.
    return events.count > 0 && this.#worldStore.isBehind(record);
  }

  #saveChanges(): void {
    const { events, record, players, script } = this.world;
    /** Each player whose kit has changed, and whether it still holds the same items. */
    let changed: Map<EntityId, boolean> | undefined;
    let paid: Set<EntityId> | undefined;
    for (let i = 0; i < events.count; i++) {
      const event = itemAt(events, i);
      if (event.event === "profileChanged") paid = (paid ?? new Set<EntityId>()).add(event.player);
      if (event.event !== "kitChanged") continue;
      changed ??= new Map();
      changed.set(event.player, event.sameItems && changed.get(event.player) !== false);
    }
    const kits = changed ? players.map(({ id, client }) => ({ id, kit: client.kit })) : [];
    this.#worldStore.saveProgress(record, {
      kits: kits.filter(({ id }) => changed?.get(id) === false),
      profiles: [...(paid ?? [])].map((id) => ({ id, profile: script?.profiles.get(id) as Container })),
      checkpoint: () => this.#journal.checkpoint(this.world),
    });
    for (const { id, kit } of kits) if (changed?.get(id)) this.#worldStore.saveKitLater(id, kit);
  }
}
