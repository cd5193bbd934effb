import type { ActorId } from "../sim/ids.ts";
import type { Command, Move } from "../sim/inputs.ts";
import { TICK_HZ } from "../sim/math/time.ts";
import { itemAt } from "../sim/pool.ts";
import { tick } from "../sim/tick.ts";
import type { World } from "../sim/world.ts";
import { Audience } from "./audience.ts";
import type { Journal } from "./journal.ts";
import type { Ledger } from "./ledger.ts";

/** Every blow wears gear, and a write for each would hold back every frame of a fight. */
const WEAR_WAITS_TICKS = 30 * TICK_HZ;

/** One stretch of play: the live world, its queued inputs, and the order of a step. */
export class Run {
  readonly world: World;
  readonly audience: Audience;
  readonly #ledger: Ledger;
  readonly #journal: Journal;
  #moves: Move[] = [];
  #commands: Command[] = [];
  readonly #unsavedKits = new Set<ActorId>();
  #kitsDueTick = Number.POSITIVE_INFINITY;

  constructor(world: World, ledger: Ledger, journal: Journal) {
    this.world = world;
    this.audience = new Audience(world.rules);
    this.#ledger = ledger;
    this.#journal = journal;
    journal.begin(world);
  }

  move(move: Move): void {
    this.#moves.push(move);
  }

  command(command: Command): void {
    this.#commands.push(command);
    if (command.type === "leave" && this.#unsavedKits.has(command.player)) this.#kitsDueTick = 0;
  }

  /** If it throws, nothing of this tick has been told to anyone, and the run is of no more use. */
  step(nowMs: number): void {
    const inputs = { nowMs, moves: this.#moves, commands: this.#commands };
    this.#moves = [];
    this.#commands = [];
    this.#journal.noteInputs(this.world, inputs);
    tick(this.world, inputs);
    this.#saveChanges();
    this.audience.tell(this.world);
    this.#journal.noteOutcome(this.world);
  }

  /** Saves all that is unsaved, the wear of gear included. */
  save(): void {
    const owners = this.world.players.filter(({ id }) => this.#unsavedKits.has(id));
    this.#ledger.savePlay(this.world.record, owners);
    this.#unsavedKits.clear();
    this.#kitsDueTick = Number.POSITIVE_INFINITY;
  }

  #saveChanges(): void {
    const { events, record, tick } = this.world;
    for (let i = 0; i < events.count; i++) {
      const event = itemAt(events, i);
      if (event.event !== "kitChanged") continue;
      this.#unsavedKits.add(event.player);
      this.#kitsDueTick = Math.min(this.#kitsDueTick, event.wearOnly ? tick + WEAR_WAITS_TICKS : tick);
    }
    if (tick >= this.#kitsDueTick) this.save();
    // The record never changes without an event to say so.
    else if (events.count > 0) this.#ledger.savePlay(record, []);
  }
}
