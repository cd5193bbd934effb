import { useState } from "preact/hooks";
import { valueAt } from "../../../src/sim/content/path.ts";
import { ask } from "../api.ts";
import { Choice, Section, Tool } from "../parts.tsx";
import type { Project } from "../project.ts";

interface UsersProps {
  project: Project;
  name: string;
  complain(error: Error): void;
}

/** The archetypes that run a tree. Giving it to one writes that archetype's file at once. */
export function Users({ project: { source, trees }, name, complain }: UsersProps) {
  const [chosen, choose] = useState("");
  const treeOf = (archetype: string): unknown => valueAt(source, ["ai", "archetypes", archetype, "tree"]);
  const archetypes = Object.keys(Object(valueAt(source, ["ai", "archetypes"])));
  const users = archetypes.filter((id) => treeOf(id) === name);
  const others = archetypes.filter((id) => treeOf(id) !== name);
  const next = others.includes(chosen) ? chosen : others[0];
  const give = (archetype: string, tree: string | null): void =>
    void ask(`archetypes/${encodeURIComponent(archetype)}`, { tree }, "PATCH").catch(complain);
  if (!Object.hasOwn(trees, name)) {
    return (
      <Section title="Used by">
        <p class="aside">Save the tree, and then you can give it to an archetype.</p>
      </Section>
    );
  }
  return (
    <Section title="Used by">
      {users.length === 0 && <p class="aside">No archetype names it yet.</p>}
      <ul class="users">
        {users.map((id) => (
          <li key={id}>
            {id}
            <Tool label={`Take it from ${id}`} icon="close" terse use={() => give(id, null)} />
          </li>
        ))}
      </ul>
      {next && (
        <div class="row">
          <Choice
            label="Archetype"
            value={next}
            options={others.map((id) => [id, treeOf(id) ? `${id}, in place of ${treeOf(id)}` : id])}
            choose={choose}
          />
          <Tool label="Give it" use={() => give(next, name)} />
        </div>
      )}
    </Section>
  );
}
