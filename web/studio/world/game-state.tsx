// What a game's own rules are keeping: its run, its state, and the timers that wait.

import { useState } from "preact/hooks";
import type * as z from "zod";
import type { Rules } from "../../../src/content/rules.ts";
import { figure } from "../../../src/faults/wording.ts";
import type { Inspection } from "../../../src/protocol/inspection.ts";
import { TICK_HZ } from "../../../src/sim/math/time.ts";
import { Facts, Section } from "../parts.tsx";

/** JSON that is longer is folded. */
const SHORT_CHARS = 80;

export function GameState({ rules: { game }, inspection }: { rules: Rules; inspection: Inspection }) {
  const { script, view } = inspection;
  if (!script) return null;
  const { run, state, timers, timerCount } = script;
  const waiting = timers.map(({ name, dueTick, fields }, index) => (
    <li key={index}>
      {name} in <span class="figure">{(Math.max(0, dueTick - view.tick) / TICK_HZ).toFixed(2)} s</span>{" "}
      {fields !== "{}" && <Json value={JSON.parse(fields)} />}
    </li>
  ));
  return (
    <Section title="Game">
      <Facts
        facts={{
          Run: <Stored schema={game?.run} value={run} />,
          State: <Stored schema={game?.state} value={state} />,
          Timers: (
            <ol class="timers">
              {timerCount === 0 ? <li>none</li> : waiting}
              {timerCount > timers.length && <li>and {figure(timerCount - timers.length)} more</li>}
            </ol>
          ),
        }}
      />
    </Section>
  );
}

/** A state as a handler sees it, with its schema's defaults. */
export function Stored({ schema, value }: { schema: z.ZodType | undefined; value: object }) {
  try {
    return <Json value={schema?.safeParse(value).data ?? value} />;
  } catch (error) {
    return (
      <>
        <Json value={value} /> <small>Its schema throws. {String(error)}</small>
      </>
    );
  }
}

function Json({ value }: { value: unknown }) {
  const [isOpen, setOpen] = useState(false);
  const text = JSON.stringify(value);
  if (text.length <= SHORT_CHARS) return <code>{text}</code>;
  return (
    <details class="json" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <code>{text.slice(0, SHORT_CHARS)}</code>
      </summary>
      {isOpen && <pre>{JSON.stringify(value, null, 2)}</pre>}
    </details>
  );
}
