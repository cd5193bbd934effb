import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Rules } from "../../../src/content/rules.ts";
import type { LiveSession, Order } from "../../../src/protocol/studio.ts";
import { TICK_HZ } from "../../../src/sim/math/time.ts";
import { nameOf } from "../../scene/scene.ts";
import { Choice, Complaint, Section, Tool } from "../parts.tsx";
import { linkTo } from "../place.ts";
import { AreaChooser } from "../world/area-chooser.tsx";
import { Chart, type Spot } from "../world/chart.tsx";
import { bodyWithId, useFocus } from "../world/focus.ts";
import { GameState } from "../world/game-state.tsx";
import { Inspector } from "../world/inspector.tsx";
import { ObjectList } from "../world/object-list.tsx";
import { Tides } from "./tides.tsx";

interface RunViewProps {
  rules: Rules;
  sessionId: string;
  run: NonNullable<LiveSession["run"]>;
  send(order: Order): Promise<LiveSession>;
  failure: Error | undefined;
  setFailure(failure: Error | undefined): void;
  /** The choice of session, and of its players. */
  children: ComponentChildren;
}

/** A session that is running, and the controls that act on it. */
export function RunView({ rules, sessionId, run, send, failure, setFailure, children }: RunViewProps) {
  const { inspection, paused, tide } = run;
  const focus = useFocus(rules, inspection);
  const hostile = [...rules.npcTypes.keys()].filter((id) => !rules.pets?.types.has(id));
  const [chosenType, setType] = useState("");
  const type = hostile.includes(chosenType) ? chosenType : (hostile[0] ?? "");
  const [aiming, setAiming] = useState(false);

  const order = (body: Order): Promise<void> => send(body).then(() => setFailure(undefined), setFailure);
  const spawn = ({ area, x, y }: Spot): void => {
    // Stop aiming now, or a second click would spawn another enemy while the host's answer is on its way.
    setAiming(false);
    send({ do: "spawn", type, area, at: [x, y] }).then(
      ({ spawned }) => {
        focus.pick(spawned);
        setFailure(undefined);
      },
      (error: Error) => {
        setFailure(error);
        setAiming(true);
      },
    );
  };
  const isInspecting = bodyWithId(inspection, focus.picked) !== undefined;
  const shown = { rules, inspection, ...focus };
  return (
    <main>
      <div class="work">
        <Chart {...shown} aim={aiming ? spawn : undefined}>
          <div class="notices">
            <AreaChooser {...shown} />
            {aiming && <p class="card">Click open ground to place it.</p>}
            {failure && <Complaint>{failure.message}</Complaint>}
          </div>
        </Chart>
        <div class="toolbar">
          <Tool
            label={paused ? "Resume" : "Pause"}
            icon={paused ? "play" : "pause"}
            primary
            use={() => order({ do: paused ? "resume" : "pause" })}
          />
          <Tool label="Step" icon="next" repeats use={() => order({ do: "step", ticks: 1 })} />
          <Tool label="Step 1 s" repeats use={() => order({ do: "step", ticks: TICK_HZ })} />
          <output class="figure" aria-label="Tick" aria-live="off">
            {paused ? "Paused at tick" : "Tick"} {inspection.view.tick}
          </output>
          <a class="button end" href={linkTo({ page: "viewer", session: sessionId })}>
            Replay it
          </a>
        </div>
      </div>
      <aside>
        {isInspecting && <Inspector {...shown} />}
        <GameState {...shown} />
        {hostile.length > 0 && (
          <section class="row">
            <Choice
              label="Enemy"
              value={type}
              options={hostile.map((id) => [id, nameOf(rules.content.enemies, id)])}
              choose={setType}
            />
            <Tool label="Spawn" icon="plus" pressed={aiming} use={() => setAiming(!aiming)} />
          </section>
        )}
        {tide && (
          <Section title="Tide">
            <Tides
              rules={rules}
              clock={tide}
              nowMs={inspection.nowMs}
              skipTo={(toMs) => order({ do: "skip", toMs })}
            />
          </Section>
        )}
        <section>{children}</section>
        {!isInspecting && <Inspector {...shown} />}
        <ObjectList {...shown} />
      </aside>
    </main>
  );
}
