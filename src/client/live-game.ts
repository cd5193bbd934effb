import { compileSharedRules, sourceLands } from "../content/shared-rules.ts";
import type { ClientMessage } from "../protocol/client-messages.ts";
import type { HostMessage, Welcome } from "../protocol/host-messages.ts";
import type { GameEvent, PlayerView, View } from "../protocol/view.ts";
import type { FollowerOrder, Stance } from "../sim/core/client-control.ts";
import { DASH, findAbility, SWING } from "../sim/core/definitions/class.ts";
import { emptyKit, type GearSlot, type Kit } from "../sim/core/inventory.ts";
import { TICK_MS } from "../sim/math/time.ts";
import { normalise, type Point, point } from "../sim/math/vector.ts";
import { tryCraft } from "../sim/modules/crafting/recipes.ts";
import { type Tide, tideAt } from "../sim/modules/tide/clock.ts";
import type { Layout } from "../sim/modules/tide/layout.ts";
import type { CustomName } from "../sim/script/api.ts";
import type { AbilityStatus } from "./ability-status.ts";
import { checked, checkedAim } from "./arguments.ts";
import {
  areaNameOf,
  type ClientView,
  clientViewOf,
  type LayoutCache,
  layoutAt,
  newLayoutCache,
} from "./client-view.ts";
import { type Danger, dangersIn } from "./danger.ts";
import { TidehostError } from "./error.ts";
import type { CastOptions, Game, GameContent, GameEvents, GameStatus, RecipeStatus } from "./game.ts";
import { HostClock } from "./host-clock.ts";
import { InterpolationBuffer } from "./interpolation-buffer.ts";
import { Link, type LinkOptions } from "./link.ts";
import { Listeners } from "./listeners.ts";
import { completeView } from "./older-hosts.ts";
import { loadoutIn } from "./predicted-casts.ts";
import { noControls, REPORT_EVERY_TICKS } from "./predicted-player.ts";
import { Prediction } from "./prediction.ts";
import { allyToRevive, nodeToStrike, objectToInteractWith } from "./targeting.ts";
import { makeWrappable } from "./wrappable.ts";

const PING_EVERY_MS = 1000;
const FIRST_PINGS_EVERY_MS = 100;
const ACK_EVERY_MS = 1000;

export function abortedBy(signal: AbortSignal | undefined): TidehostError {
  return new TidehostError("aborted", "The join was cancelled.", { cause: signal?.reason });
}

/** How the promise of `join` is settled. */
interface Joining {
  resolve(game: Game): void;
  reject(error: TidehostError): void;
}

/** The `Game` that `join` hands out. It ties the link, the clock and the prediction together. */
export class LiveGame implements Game {
  readonly playerKey: string;
  status: GameStatus = "reconnecting";
  closedBy: TidehostError | undefined;
  bag: Kit = emptyKit();
  synced: Record<string, unknown> = {};

  readonly #link: Link;
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #listeners = new Listeners<GameEvents>();
  readonly #clock = new HostClock();
  readonly #held = noControls();
  readonly #signal: AbortSignal | undefined;
  /** Set until `join` has resolved with this game. */
  #joining: Joining | undefined;
  #buffers = newInterpolationBuffers();
  #pingedAtMs = Number.NEGATIVE_INFINITY;
  #ackedAtMs = 0;
  /** What the next `synced` changes. A welcome empties it, since the first after that has every key. */
  #syncedSoFar: Record<string, unknown> = {};
  /** The newest content. It replaces `#layouts` with the next view. */
  #nextLayouts!: LayoutCache;
  // `join` hands the game out only once the first view has set these.
  #welcome!: Welcome;
  #layouts!: LayoutCache;
  #clientView!: ClientView;
  #prediction!: Prediction;

  constructor(options: LinkOptions, joining: Joining) {
    makeWrappable(this);
    this.playerKey = options.playerKey;
    this.#joining = joining;
    this.#signal = options.signal;
    this.#signal?.addEventListener("abort", this.leave);
    // Nobody can listen until `join` has resolved, and the first bag, view and events come before that.
    this.#listeners.hold();
    this.#timer = setInterval(() => this.#update(), TICK_MS / 2);
    this.#link = new Link(options, {
      content: (content) => {
        this.#nextLayouts = newLayoutCache(compileSharedRules(content));
      },
      message: (message) => this.#receive(message),
      dropped: () => this.#setStatus("reconnecting"),
      delayed: (error) => this.#listeners.emit("error", error),
      ended: (error) =>
        error.code === "idle" && !this.#joining ? this.#setStatus("idle") : this.#close(error),
    });
  }

  /** Vue leaves an object with a tag of its own unwrapped, and so spends nothing on watching each frame's view. */
  get [Symbol.toStringTag](): string {
    return "Game";
  }

  get sessionId(): string {
    return this.#link.sessionId as string;
  }

  get playerId(): string {
    return this.#welcome.you;
  }

  get content(): GameContent {
    return this.#layouts.rules.content as GameContent;
  }

  get rttMs(): number {
    return this.#clock.rttMs;
  }

  get runId(): string | undefined {
    return this.#welcome.runId;
  }

  get view(): View {
    return this.#clientView.view;
  }

  get me(): PlayerView {
    return this.#prediction.predict(this.#clientView.me, this.#advance());
  }

  get dashReadyInMs(): number {
    return this.#prediction.dashReadyInMs;
  }

  get abilities(): AbilityStatus[] {
    this.#advance();
    return this.#prediction.abilities;
  }

  get hostTimeMs(): number {
    return this.#clock.wallMs(performance.now());
  }

  get actTick(): number {
    return this.#clock.actTick(performance.now());
  }

  scene(): View {
    const { view, me } = this;
    const { players, enemies, pets } = this.#buffers;
    const { jitterTicks } = this.#clock;
    const nowMs = performance.now();
    const isLive = this.status === "connected";
    const tick = isLive ? this.#clock.seenTick(nowMs) : view.tick;
    return {
      ...view,
      tick,
      players: view.players.map((player) =>
        player.id === me.id ? me : players.interpolate(player, tick, jitterTicks),
      ),
      enemies: view.enemies.map((enemy) => enemies.interpolate(enemy, tick, jitterTicks)),
      pets: view.pets.map((pet) => pets.interpolate(pet, tick, jitterTicks)),
      projectiles: isLive
        ? this.#prediction.projectiles(tick, this.#clock.actTick(nowMs), nowMs)
        : view.projectiles,
    };
  }

  dangers(): Danger[] {
    return dangersIn(this.#layouts.rules, this.view, this.actTick);
  }

  layout(where: string | number | null): Layout | undefined {
    return layoutAt(this.#layouts, this.view, areaNameOf(where));
  }

  tide(dock: number): Tide {
    return tideAt(this.#welcome.tide, dock, this.hostTimeMs);
  }

  recipes(): RecipeStatus[] {
    const { rules, view, me } = this.#clientView;
    const crafter = {
      mayCraftHere: rules.fixedAreas.get(me.area)?.allowsCrafting ?? false,
      knownRecipes: view.knownRecipes,
      slots: this.bag.slots,
    };
    return [...rules.recipes].map(([id, recipe]) => {
      const result = tryCraft(rules, crafter, id);
      const needed = result === "recipeLocked" ? sourceLands(rules, recipe) : [];
      const unknownLands = needed.filter((land) => !view.knownLands.includes(land));
      return { id, refusal: typeof result === "string" ? result : null, unknownLands };
    });
  }

  inReach(aim: Point): ReturnType<Game["inReach"]> {
    const { me } = this;
    const direction = point(1, 0);
    normalise(direction, [aim.x, aim.y]);
    return {
      node: nodeToStrike(this.#clientView, me, direction),
      ally: allyToRevive(this.#clientView, me),
      object: objectToInteractWith(this.#clientView, me),
    };
  }

  walk(direction: Point): void {
    this.#advance();
    this.#held.move = checked(direction, "walk");
    if (direction.x !== 0 || direction.y !== 0) this.#wake();
  }

  strike(aim: Point): void {
    this.#prediction.press({ ability: SWING, aim: checked(aim, "strike") });
    this.#wake();
  }

  dash(aim: Point = point()): void {
    this.#prediction.press({ ability: DASH, aim: checked(aim, "dash") });
    this.#wake();
  }

  cast(ability: string, aim: Point = point(), options: CastOptions = {}): void {
    if (typeof ability !== "string") throw new TypeError('cast needs an ability\'s id, such as "arrow".');
    const press = { ability, ...checkedAim(aim, options, "cast"), hold: options.hold };
    const found = findAbility(loadoutIn(this.#clientView), ability);
    if (!found || found.auto) {
      const why = found
        ? `The host casts "${ability}" by itself.`
        : `You have no ability "${ability}" to cast.`;
      this.#listeners.emit("error", new TidehostError("noSuchAbility", why));
    } else if (options.loose) this.#prediction.loose(press);
    else this.#prediction.press(press);
    this.#wake();
  }

  loose(aim: Point = point(), options: CastOptions = {}): void {
    this.#prediction.loose(checkedAim(aim, options, "loose"));
  }

  revive(held: boolean): void {
    this.#held.revive = held;
    if (held) this.#wake();
  }

  interact(object = objectToInteractWith(this.#clientView, this.me)?.id): void {
    if (object !== undefined && typeof object !== "string")
      throw new TypeError('interact needs an object\'s id, such as "crypt.gate", or nothing.');
    if (object !== undefined) this.#prediction.interact(object);
    this.#wake();
  }

  craft(recipe: string): void {
    this.#send({ type: "craft", recipe });
  }

  equip(slot: number): void {
    this.#send({ type: "equip", slot });
  }

  unequip(gear: GearSlot): void {
    this.#send({ type: "unequip", gear });
  }

  discard(slot: number): void {
    this.#send({ type: "discard", slot });
  }

  summonPet(type: string): void {
    this.#send({ type: "summonPet", pet: type });
  }

  dismissPet(): void {
    this.#send({ type: "dismissPet" });
  }

  setPetStance(stance: Stance): void {
    this.#send({ type: "petStance", stance });
  }

  orderPet(order: FollowerOrder, enemyId?: string): void {
    this.#send({ type: "petOrder", order, target: enemyId });
  }

  send(command: CustomName, fields: Record<string, unknown> = {}): void {
    if (!command.includes("."))
      throw new TypeError(`send takes a name with a dot, and "${command}" has none.`);
    this.#send({ ...fields, type: command });
  }

  async rename(name: string): Promise<void> {
    await this.#link.rename(name);
    this.#wake();
  }

  on<Name extends keyof GameEvents>(name: Name, listener: (value: GameEvents[Name]) => void): () => void {
    return this.#listeners.add(name, listener);
  }

  leave(): void {
    if (this.status === "closed") return;
    this.#listeners.discard();
    this.#close(undefined);
  }

  #receive(message: HostMessage): void {
    const nowMs = performance.now();
    if (message.type === "state") {
      const { type: _type, events, ...view } = message;
      this.#applyView(completeView(view, this.#nextLayouts.rules.content), events, nowMs);
    } else if (message.type === "welcome") {
      this.#welcome = message;
      this.#syncedSoFar = {};
      this.#clock.restart(message, nowMs);
    } else if (message.type === "bag") {
      this.bag = { slots: message.slots, weapon: message.weapon, armor: message.armor };
      this.#listeners.emit("bag", this.bag);
    } else if (message.type === "synced") {
      const kept = Object.entries(this.#syncedSoFar).filter(([key]) => !message.unset?.includes(key));
      this.#syncedSoFar = Object.fromEntries([...kept, ...Object.entries(message.set)]);
      this.synced = this.#syncedSoFar;
      this.#listeners.emit("synced", this.synced);
    } else if (message.type === "pong") {
      this.#clock.notePong(message, nowMs);
    } else if (message.type === "error" && message.code === "paused") {
      // Backpressure: the host sends nothing more until it gets an ack. Give it one, and show the player no
      // error.
      this.#send({ type: "ack", tick: this.view.tick });
    } else if (message.type === "error") {
      this.#listeners.emit("error", new TidehostError(message.code, message.message));
    }
    // Update on each message too, because a background tab's timers all but stop while its messages keep
    // coming.
    this.#update();
  }

  #applyView(view: View, events: GameEvent[], nowMs: number): void {
    const clientView = clientViewOf(this.#nextLayouts, view, this.playerId);
    if (!clientView) return;
    const newContent = !this.#joining && this.content.dataHash !== this.#nextLayouts.rules.content.dataHash;
    this.#layouts = this.#nextLayouts;
    this.#clientView = clientView;
    if (this.status !== "connected") {
      this.#prediction = new Prediction(clientView, (message) => this.#send(message), nowMs);
      this.#buffers = newInterpolationBuffers();
      this.synced = this.#syncedSoFar;
    }
    this.#prediction.follow(clientView, events);
    this.#clock.noteFrame(view.tick, nowMs);
    this.#buffers.players.record(view.tick, view.players);
    this.#buffers.enemies.record(view.tick, view.enemies);
    this.#buffers.pets.record(view.tick, view.pets);

    if (newContent) this.#listeners.emit("content", this.content);
    this.#setStatus("connected");
    this.#listeners.emit("view", view);
    for (const event of events) {
      this.#listeners.emit(event.event, event as never);
      this.#listeners.emit("event", event);
    }
  }

  #update(): void {
    this.#link.checkHeartbeat();
    void this.#link.checkContent();
    if (this.status !== "connected") return;
    const nowMs = this.#advance();
    if (nowMs - this.#pingedAtMs >= (this.#clock.isSettled ? PING_EVERY_MS : FIRST_PINGS_EVERY_MS)) {
      this.#pingedAtMs = nowMs;
      this.#send({ type: "ping", sent: nowMs });
    }
    if (nowMs - this.#ackedAtMs >= ACK_EVERY_MS) this.#send({ type: "ack", tick: this.view.tick });
  }

  /** Brings the predicted body up to the present, and returns that time. */
  #advance(): number {
    const nowMs = performance.now();
    if (this.status === "connected") this.#prediction.advance(this.#held, nowMs);
    return nowMs;
  }

  #wake(): void {
    if (this.status !== "idle") return;
    this.#setStatus("reconnecting");
    this.#link.rejoin();
  }

  #send(message: ClientMessage): void {
    // The SDK sends nothing by itself while idle, so this message is the player's own action, and they rejoin.
    this.#wake();
    if (this.status !== "connected") return;
    if (message.type === "move" || message.type === "ack") this.#ackedAtMs = performance.now();
    this.#link.send(message.type === "move" ? { ...message, ack: this.view.tick } : message);
  }

  #setStatus(status: GameStatus): void {
    if (status === this.status || this.status === "closed") return;
    this.status = status;
    if (!this.#joining) this.#listeners.emit("status", status);
    else if (status === "connected") this.#handOut(this.#joining);
    else this.#joining.reject(this.closedBy ?? abortedBy(this.#signal));
  }

  #handOut(joining: Joining): void {
    this.#joining = undefined;
    joining.resolve(this);
    // Release the held events from a timer. It runs after the code that awaits the join has added its
    // listeners, however many async functions lie between.
    setTimeout(() => this.#listeners.release());
  }

  #close(error: TidehostError | undefined): void {
    clearInterval(this.#timer);
    this.#signal?.removeEventListener("abort", this.leave);
    this.#link.leave();
    this.closedBy = error;
    this.#setStatus("closed");
  }
}

function newInterpolationBuffers(): Record<"players" | "enemies" | "pets", InterpolationBuffer> {
  return {
    players: new InterpolationBuffer(REPORT_EVERY_TICKS),
    enemies: new InterpolationBuffer(1),
    pets: new InterpolationBuffer(1),
  };
}
