import { useMemo, useState } from "preact/hooks";
import { describeWalk, stripTimes } from "../../../src/content/readout.ts";
import { isError, type LocatedFault } from "../../../src/faults/fault.ts";
import { counted } from "../../../src/faults/wording.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { BANDS } from "../../../src/sim/modules/tide/definitions.ts";
import { nameOf } from "../../scene/scene.ts";
import { Choice, Facts, FaultList, Section, Tool } from "../parts.tsx";
import { linkTo, type Place } from "../place.ts";
import type { PageProps } from "../project.ts";
import { Chart } from "../world/chart.tsx";
import { Inspector } from "../world/inspector.tsx";
import { bandPainter } from "./bands.ts";
import { previewOf } from "./preview.ts";

const MOST_VISITS = 999;

export function LandsPage({ project: { rules, content, faults }, place }: PageProps) {
  const land = place.land && rules.lands.has(place.land) ? place.land : (rules.tide?.startingLand ?? "");
  const { seed = "tidehost" } = place;
  const visit = Math.min(MOST_VISITS, Math.max(1, Math.floor(Number(place.visit)) || 1));
  const [picked, pick] = useState<string>();
  const [showsBands, setShowsBands] = useState(false);
  const { inspection, layout, cycle } = useMemo(
    () => previewOf(rules, land, seed, visit),
    [rules, land, seed, visit],
  );
  const decorate = useMemo(() => {
    const template = rules.lands.get(land);
    return showsBands && template ? bandPainter(rules, template, layout) : undefined;
  }, [layout, showsBands]);
  const strip = useMemo(() => stripTimes(content), [rules]).find((time) => time.land === land);
  const change = (changed: Partial<Place>): void => location.replace(linkTo({ ...place, ...changed }));
  const shown = { rules, inspection, picked, pick };
  const nodes = BANDS.map((band) => [
    `Nodes, ${band}`,
    tally(layout.nodes.filter((node) => node.band === band).map(({ item }) => nameOf(content.items, item))),
  ]);
  return (
    <main>
      <div class="work">
        <Chart key={land} {...shown} opensOn="whole" decorate={decorate} />
        <div class="toolbar fields">
          <Choice
            label="Land"
            value={land}
            options={[...rules.lands.keys()].map((id) => [id, nameOf(content.lands, id)])}
            choose={(id) => change({ land: id })}
          />
          <label>
            Seed
            <input
              maxLength={LIMITS.seedLength}
              value={seed}
              onInput={({ currentTarget }) => change({ seed: currentTarget.value })}
            />
          </label>
          <label class="narrow">
            Visit
            <input
              type="number"
              min={1}
              max={MOST_VISITS}
              value={place.visit ?? 1}
              onInput={({ currentTarget }) => change({ visit: currentTarget.value })}
            />
          </label>
          <Tool
            label="Random seed"
            repeats
            use={() => change({ seed: Math.random().toString(36).slice(2, 8) })}
          />
          <Tool label="Bands" pressed={showsBands} use={() => setShowsBands(!showsBands)} />
        </div>
      </div>
      <aside>
        <Check faults={faults} land={land} dataHash={rules.content.dataHash} />
        <Section title={nameOf(content.lands, land)}>
          <Facts
            facts={{
              Size: `${layout.terrain.width} × ${layout.terrain.height}`,
              Docks:
                cycle === undefined
                  ? "never: it is not in the tide's pool"
                  : `in cycle ${cycle} of this seed`,
              ...Object.fromEntries(nodes),
              "Walk to mid": strip && describeWalk(strip.walks.mid),
              "Walk to deep": strip && describeWalk(strip.walks.deep),
              "Strip time":
                strip &&
                `${Math.round(strip.twoPlayersSecs)} s for two, ${Math.round(strip.fivePlayersSecs)} s for five`,
            }}
          />
        </Section>
        <Inspector {...shown} />
      </aside>
    </main>
  );
}

/** What `tidehost check` says of the files as they are now, with this land's faults first. */
function Check({ faults, land, dataHash }: { faults: LocatedFault[]; land: string; dataHash: string }) {
  const errors = faults.filter(isError).length;
  const isOwn = ({ file }: LocatedFault): number =>
    Number(file.replaceAll("\\", "/").endsWith(`lands/${land}.json`));
  return (
    <Section title="Check">
      <p>
        <b>
          {counted(errors, "error")}, {counted(faults.length - errors, "warning")}.
        </b>{" "}
        <small>
          {errors > 0 ? "The preview shows the last content that was sound." : `Content hash ${dataHash}.`}
        </small>
      </p>
      <FaultList faults={faults.toSorted((a, b) => isOwn(b) - isOwn(a))} />
    </Section>
  );
}

function tally(names: string[]): string {
  const counts = [...new Set(names)].map((name) => `${names.filter((each) => each === name).length} ${name}`);
  return counts.join(", ") || "no nodes";
}
