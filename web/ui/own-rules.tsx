// A plain window on a game's custom rules, for a team that has no client of its own yet.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Game, OwnEvent } from "../../src/client/index.ts";
import { parseCommand } from "../input/typed-command.ts";
import type { Requests } from "./requests.ts";

const EVENTS_KEPT = 8;
const HUD = { keys: 6, events: 2, eventMs: 6000 };
/** A value may be many kilobytes long, and a line has room for few. */
const LONGEST_VALUE = 400;

interface Line {
  name: string;
  value: string;
}

/** One of the game's own events, as it is shown. */
export interface Heard extends Line {
  number: number;
  atMs: number;
}

/** The latest of the game's own events, oldest first. Hearing one draws nothing: the screen's next refresh does. */
export function useOwnEvents(game: Game): readonly Heard[] {
  const heard = useRef<Heard[]>([]);
  useEffect(
    () =>
      game.on("event", (event) => {
        if (!event.event.includes(".")) return;
        const { event: name, tick: _tick, ...fields } = event as unknown as OwnEvent;
        const number = (heard.current.at(-1)?.number ?? 0) + 1;
        const value = Object.keys(fields).length > 0 ? textOf(fields) : "";
        heard.current = [...heard.current, { number, name, value, atMs: performance.now() }].slice(
          -EVENTS_KEPT,
        );
      }),
    [game],
  );
  return heard.current;
}

function useSyncedLines({ synced }: Game): Line[] {
  return useMemo(
    () => Object.entries(synced).map(([name, value]) => ({ name, value: textOf(value) })),
    [synced],
  );
}

function textOf(value: unknown): string {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

/** Under the party: the first keys of `synced`, and the events of the last few seconds. */
export function Readout({ game, events }: { game: Game; events: readonly Heard[] }) {
  const synced = useSyncedLines(game);
  const fresh = events.filter(({ atMs }) => performance.now() - atMs < HUD.eventMs).slice(-HUD.events);
  if (synced.length + fresh.length === 0) return null;
  return (
    <section class="card readout" aria-label="Game state">
      {synced.slice(0, HUD.keys).map((line) => (
        <Pair key={line.name} line={line} />
      ))}
      {synced.length > HUD.keys && <p>…</p>}
      {fresh.map((event) => (
        <Pair key={event.number} line={event} kind="heard" />
      ))}
    </section>
  );
}

interface OwnRulesProps {
  game: Game;
  events: readonly Heard[];
  requests: Requests;
}

/** In the menu: a way to send a command, all of `synced`, and the latest events. */
export function OwnRules({ game, events, requests }: OwnRulesProps) {
  const synced = useSyncedLines(game);
  return (
    <section class="own-rules" aria-label="The game's rules">
      <h3>Send a command</h3>
      <CommandForm game={game} requests={requests} />
      {synced.length > 0 && <h3>Synced</h3>}
      {synced.map((line) => (
        <Pair key={line.name} line={line} />
      ))}
      {events.length > 0 && <h3>Events</h3>}
      {events.toReversed().map((event) => (
        <Pair key={event.number} line={event} />
      ))}
    </section>
  );
}

function Pair({ line: { name, value }, kind }: { line: Line; kind?: string }) {
  return (
    <p class={kind}>
      <bdi class="name">{name}</bdi> <bdi>{value}</bdi>
    </p>
  );
}

/** What was last typed into each game's form, so that a command can be sent again after the menu has closed. */
const drafts = new WeakMap<Game, { name: string; fields: string }>();

function CommandForm({ game, requests }: Omit<OwnRulesProps, "events">) {
  const [draft, setDraft] = useState(drafts.get(game) ?? { name: "", fields: "" });
  const [outcome, setOutcome] = useState<{ words: string; failed: boolean }>();
  // The host's own words are shown, since they name the field at fault for whoever wrote the rules.
  useEffect(
    () =>
      game.on("error", ({ code, message }) =>
        setOutcome((sent) => sent && { words: `${code}: ${message}`, failed: true }),
      ),
    [game],
  );
  const field = (key: keyof typeof draft, label: string, placeholder: string) => (
    <label>
      {label}
      <input
        value={draft[key]}
        placeholder={placeholder}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={({ currentTarget }) => {
          const typed = { ...draft, [key]: currentTarget.value };
          drafts.set(game, typed);
          setDraft(typed);
        }}
      />
    </label>
  );
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const command = parseCommand(draft.name, draft.fields);
    if (typeof command === "string") setOutcome({ words: command, failed: true });
    else {
      setOutcome(game.status === "connected" ? { words: `Sent ${command.name}`, failed: false } : undefined);
      requests.send(() => game.send(command.name, command.fields));
    }
  };
  return (
    <form onSubmit={submit}>
      {field("name", "Command", "shop.buy")}
      <div class="row">
        {field("fields", "Fields, as JSON", '{"item": "potion"}')}
        <button type="submit">Send</button>
      </div>
      <output data-failed={outcome?.failed}>{outcome?.words}</output>
    </form>
  );
}
