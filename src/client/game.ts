import type { PublicContent } from "../content/public.ts";
import type { GameEvent, GameEventName, ObjectView, OwnEvent, PlayerView, View } from "../protocol/view.ts";
import type { Stance } from "../sim/core/client-control.ts";
import type { Refusal } from "../sim/core/events.ts";
import type { GearSlot, Kit } from "../sim/core/inventory.ts";
import type { Point } from "../sim/math/vector.ts";
import type { Tide } from "../sim/modules/tide/clock.ts";
import type { Layout, ResourceNode } from "../sim/modules/tide/layout.ts";
import type { AnyMessages, CustomName, MessageArguments } from "../sim/script/api.ts";
import type { AbilityStatus } from "./ability-status.ts";
import type { Danger } from "./danger.ts";
import type { TidehostError } from "./error.ts";
import type { CastPress } from "./predicted-state.ts";

/** An `idle` player has given up their seat. Whatever they do next joins again. */
export type GameStatus = "connected" | "reconnecting" | "idle" | "closed";

/** A game without `home.json` has no `home`. The type leaves that unsaid, so that programs which read it still compile. */
export type GameContent = PublicContent & Required<Pick<PublicContent, "home">>;

/** What a client knows of a game's custom rules when `join` is not given their type. */
export interface Untyped {
  readonly "~types"?: {
    synced: Record<string, unknown>;
    commands: AnyMessages;
    events: Record<never, never>;
  };
}

/** What `typeof game` has, for `game.ts`'s default export. */
export interface GameTypes {
  readonly "~types"?: { synced: unknown; commands: unknown; events: unknown };
}

type TypesOf<Rules> = Rules extends GameTypes ? NonNullable<Rules["~types"]> : never;

/** The events of the game's custom rules: those that it declares, or any if it declares none. */
type CustomEvents<Declared> = [keyof Declared] extends [never]
  ? { [name: CustomName]: OwnEvent }
  : { [Name in keyof Declared]: Declared[Name] & { tick: number; event: Name } };

/** What `Game.on` can listen to: each of the host's events by its name, and these. */
export type GameEvents<Rules = Untyped> = { [Name in GameEventName]: GameEvent<Name> } & CustomEvents<
  TypesOf<Rules>["events"]
> & {
    /** Every event of the host, including any that this version has no name for. */
    event: GameEvent;
    /** Each new view, before its events. */
    view: View;
    bag: Kit;
    /** All of `Game.synced`, whenever any of it has changed. */
    synced: TypesOf<Rules>["synced"];
    status: GameStatus;
    /** A deploy changed the content, and the game goes on with the new. */
    content: GameContent;
    /** The host turned down a message, such as a craft without its inputs, or is failing. The game goes on. */
    error: TidehostError;
  };

export interface CastOptions extends Omit<CastPress, "ability" | "aim"> {
  /** Ends a charge of this ability, as `loose` does. */
  loose?: boolean;
}

export interface RecipeStatus {
  id: string;
  /** Why it cannot be crafted right now. */
  refusal: Refusal | null;
  /** The lands that must dock before it unlocks. */
  unknownLands: string[];
}

/** One player's place in a session. `Rules` is `typeof game`, which types `synced`, `send` and the game's own events. */
export interface Game<Rules = Untyped> {
  readonly sessionId: string;
  readonly playerId: string;
  readonly playerKey: string;
  readonly status: GameStatus;
  /** Why the game closed, unless you left. */
  readonly closedBy: TidehostError | undefined;
  readonly content: GameContent;
  readonly rttMs: number;
  /** It changes when an outage has made the fight begin again. A host of 0.1.0 gives none. */
  readonly runId: string | undefined;

  /** The host's newest word, as it came. */
  readonly view: View;
  /** Your own body, predicted. */
  readonly me: PlayerView;
  readonly bag: Kit;
  /** What the game's `sync` gives for you. It is replaced rather than changed, and is empty in a game without one. */
  readonly synced: TypesOf<Rules>["synced"];
  /** `Infinity` in a class that has no dash. */
  readonly dashReadyInMs: number;
  /** All that you can cast, each with its cooldown: the swing and the dash, your class's, and then any granted. */
  readonly abilities: AbilityStatus[];
  /** The host's clock, which the tide's times are on. */
  readonly hostTimeMs: number;
  /** The tick, with its fraction, that would stamp a press made now. */
  readonly actTick: number;

  /** The view to draw now: you predicted, the others moving smoothly, projectiles in flight, and `tick` with its fraction. */
  scene(): View;
  /** The true area of each telegraph, and how near it is to your real deadline. */
  dangers(): Danger[];
  /**
   * The layout of an area by its name, of the land at a dock, or of home for `null`. It is the same object until the
   * land goes or one of its doors changes.
   */
  layout(where: string | number | null): Layout | undefined;
  /** What a dock is doing now. While it is empty, the times are those of the next land. */
  tide(dock: number): Tide;
  recipes(): RecipeStatus[];
  /** What a strike in this direction would harvest, whom `revive` would help, and what `interact` would use. */
  inReach(aim: Point): {
    node: ResourceNode | undefined;
    ally: PlayerView | undefined;
    object: ObjectView | undefined;
  };

  /** Walks until told otherwise. A length of 1 or more is full speed, and zero stands still. */
  walk(direction: Point): void;
  /** Swings at an enemy in that direction, or else at a node. Call it on every frame to keep swinging. */
  strike(aim: Point): void;
  /** Dashes the way that you are walking, or along `aim` if you stand still. */
  dash(aim?: Point): void;
  /**
   * Casts one of `abilities` in a direction, as soon as it can within the next 120 ms. One that is thrown, or cast on a
   * body, goes to the body nearest to that aim unless the options say where.
   */
  cast(ability: string, aim?: Point, options?: CastOptions): void;
  /** Lets go of the charge that you hold, aimed anew. */
  loose(aim?: Point, options?: Omit<CastOptions, "hold" | "loose">): void;
  /** While held, revives the nearest downed ally in reach. */
  revive(held: boolean): void;
  /** Uses a prop or a door, by its id, or else the nearest in reach. With nothing in reach, that does nothing. */
  interact(object?: string): void;
  craft(recipe: string): void;
  equip(slot: number): void;
  unequip(gear: GearSlot): void;
  discard(slot: number): void;
  /** Sends a command of the game's custom rules. If they refuse it, an `error` says why. */
  send(...command: MessageArguments<TypesOf<Rules>["commands"]>): void;

  /** Calls a pet, in place of any that you have. `content.enemies[type].pet` marks those that there are. */
  summonPet(type: string): void;
  dismissPet(): void;
  /** A passive pet starts no fight, a defensive one answers attacks on you or itself, an aggressive one hunts. */
  setPetStance(stance: Stance): void;
  /** Follow and stay also call it off its fight. */
  orderPet(order: "follow" | "stay"): void;
  orderPet(order: "attack", enemyId: string): void;

  /** Takes another name, by joining again in the same seat. If the host refuses it, the game goes on as it was. */
  rename(name: string): Promise<void>;

  /** Returns a function that stops listening. */
  on<Name extends keyof GameEvents<Rules>>(
    name: Name,
    listener: (value: GameEvents<Rules>[Name]) => void,
  ): () => void;
  /** Frees your seat at once. While the host is out of reach, it is told as soon as it can be. */
  leave(): void;
}
