import { useState } from "preact/hooks";
import { valueAt } from "../../../src/faults/path.ts";
import { nameOf } from "../../scene/scene.ts";
import { Choice, Complaint, Question, Section, Tool, Warnings } from "../parts.tsx";
import type { Project } from "../project.ts";
import type { Assignment, Draft } from "./draft.ts";
import { misfits } from "./fit.ts";

interface UsersProps {
  project: Project;
  name: string;
  draft: Draft;
}

/** The archetypes that run a tree. A change here writes that archetype's file at once. */
export function Users({ project: { source, content }, name, draft }: UsersProps) {
  const [chosen, choose] = useState("");
  const [asked, setAsked] = useState<Assignment>();
  const [failure, setFailure] = useState<Error>();
  if (draft.isNew) {
    return (
      <Section title="Used by">
        <p class="aside">Save the tree, and then you can give it to an archetype.</p>
      </Section>
    );
  }

  const treeOf = (archetype: string): string | null => {
    const tree = valueAt(source, ["ai", "archetypes", archetype, "tree"]);
    return typeof tree === "string" ? tree : null;
  };
  const enemiesOf = (archetype: string) =>
    Object.entries(content.enemies).filter(([, enemy]) => enemy.archetype === archetype);
  const archetypes = Object.keys(Object(valueAt(source, ["ai", "archetypes"])));
  const users = archetypes.filter((id) => treeOf(id) === name);
  const others = archetypes.filter((id) => treeOf(id) !== name);
  const next = others.includes(chosen) ? chosen : "";
  const warnings = [...users, next]
    .flatMap(enemiesOf)
    .flatMap(([type]) => misfits(content, type, name, draft.tree));

  /** What to ask first, if somebody would lose the tree that they run now. */
  const questionFor = ({ archetype, from, to }: Assignment): string | undefined => {
    if (to === null) return `Leave the archetype "${archetype}" without a tree?`;
    if (from !== null)
      return `The archetype "${archetype}" runs the tree "${from}". Replace that with "${to}"?`;
    // An archetype's tree wins over one in the enemy's own `ai`.
    const [type, enemy] = enemiesOf(archetype).find(([, { ai }]) => ai?.tree && ai.tree !== to) ?? [];
    return (
      type &&
      `${nameOf(content.enemies, type)} has its own tree, "${enemy?.ai?.tree}". Replace that with "${to}"?`
    );
  };
  const assign = async (assignment: Assignment): Promise<void> => {
    setAsked(undefined);
    setFailure(undefined);
    await draft.assign(assignment).then(() => choose(""), setFailure);
  };
  const propose = (archetype: string, to: string | null): unknown => {
    const assignment = { archetype, from: treeOf(archetype), to };
    return questionFor(assignment) ? setAsked(assignment) : assign(assignment);
  };

  return (
    <Section title="Used by">
      {users.length === 0 && <p class="aside">No archetype names it yet.</p>}
      {archetypes.length === 0 && (
        <p class="aside">
          To use it without one, give a tactical enemy <code>"ai": {`{ "tree": "${name}" }`}</code> in
          enemies.json.
        </p>
      )}
      <ul class="users">
        {users.map((id) => (
          <li key={id}>
            {id}
            <Tool
              label={`Take it from ${id}`}
              icon="close"
              terse
              disabled={draft.isWriting}
              use={() => propose(id, null)}
            />
          </li>
        ))}
      </ul>
      {others.length > 0 && (
        <div class="row give">
          <Choice
            label="Archetype"
            value={next}
            options={[
              ["", "Choose…"],
              ...others.map((id) => [id, treeOf(id) ? `${id} (has ${treeOf(id)})` : id] as const),
            ]}
            choose={(id) => {
              choose(id);
              setAsked(undefined);
            }}
          />
          <Tool label="Give it" disabled={!next || draft.isWriting} use={() => propose(next, name)} />
        </div>
      )}
      {asked && (
        <Question
          yes={asked.to === null ? "Take it away" : "Replace it"}
          disabled={draft.isWriting}
          agree={() => assign(asked)}
          cancel={() => setAsked(undefined)}
        >
          {questionFor(asked)}
        </Question>
      )}
      {failure && <Complaint>{failure.message}</Complaint>}
      <Warnings warnings={warnings} />
      {draft.isUnsaved && (next || users.length > 0) && (
        <p class="aside">An archetype runs the saved tree, without the edits that you have made since.</p>
      )}
    </Section>
  );
}
