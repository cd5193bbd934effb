import { useMemo, useState } from "preact/hooks";
import { isError } from "../../../src/faults/fault.ts";
import { counted } from "../../../src/faults/wording.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { Choice, FaultList, Section, Tool, Warnings } from "../parts.tsx";
import { linkTo, type Place } from "../place.ts";
import type { PageProps, Project } from "../project.ts";
import { Chart } from "../world/chart.tsx";
import { Inspector } from "../world/inspector.tsx";
import { ObjectList } from "../world/object-list.tsx";
import { bandPainter } from "./bands.ts";
import { type GameMap, mapAt, mapPageOf, mapsOf } from "./catalogue.ts";
import { AreaFacts, LandFacts } from "./facts.tsx";
import { faultyObjects, isInFileOf } from "./faulty-objects.ts";
import { previewOf } from "./preview.ts";

const MOST_VISITS = 999;

export function MapsPage({ project, place }: PageProps) {
  const { rules } = project;
  const maps = mapsOf(rules);
  const map = mapAt(rules, place);
  const { seed = "tidehost" } = place;
  const visit = Math.min(MOST_VISITS, Math.max(1, Math.floor(Number(place.visit)) || 1));
  const [picked, pick] = useState<string>();
  const [showsBands, setShowsBands] = useState(false);
  const { inspection, area, failures, land } = useMemo(
    () => previewOf(rules, map, seed, visit),
    [rules, map.key, seed, visit],
  );
  const decorate = useMemo(() => {
    const template = rules.lands.get(map.id);
    return showsBands && land && template ? bandPainter(rules, template, land.layout) : undefined;
  }, [land, showsBands]);
  const faulty = useMemo(() => faultyObjects(project, map, area), [project, map.key]);
  const marks = useMemo(() => [...faulty.values()].flatMap((mark) => mark ?? []), [faulty]);
  const change = (changed: Partial<Place>): void => location.replace(linkTo({ ...place, ...changed }));
  const open = (key: string): void => {
    const { kind, id } = maps.find((each) => each.key === key) ?? map;
    change({ land: undefined, area: undefined, [kind]: id });
  };
  const shown = { rules, inspection, area, picked, pick };
  return (
    <main>
      <div class="work">
        <Chart key={map.key} {...shown} opensOn="whole" decorate={decorate} marks={marks} />
        <div class="toolbar fields">
          <Choice
            label={mapPageOf(rules).one}
            value={map.key}
            options={maps.map((each) => [each.key, each.name ?? each.id])}
            choose={open}
          />
          {land && (
            <>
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
            </>
          )}
        </div>
      </div>
      <aside>
        <Check project={project} map={map} />
        <Section title={map.name ?? map.id}>
          {land ? (
            <LandFacts project={project} id={map.id} {...land} />
          ) : (
            <AreaFacts rules={rules} id={map.id} />
          )}
          {failures.length > 0 && <Warnings warnings={failures} />}
        </Section>
        <Inspector {...shown} />
        <ObjectList {...shown} faulty={new Set(faulty.keys())} />
      </aside>
    </main>
  );
}

/** What `tidehost check` says of the files as they are now, with this map's faults first. */
function Check({ project: { faults, rules }, map }: { project: Project; map: GameMap }) {
  const errors = faults.filter(isError).length;
  return (
    <Section title="Check">
      <p>
        <b>
          {counted(errors, "error")}, {counted(faults.length - errors, "warning")}.
        </b>{" "}
        <small>
          {errors > 0
            ? "The preview shows the last content that was sound."
            : `Content hash ${rules.content.dataHash}.`}
        </small>
      </p>
      <FaultList
        faults={faults.toSorted((a, b) => Number(isInFileOf(map, b)) - Number(isInFileOf(map, a)))}
      />
    </Section>
  );
}
