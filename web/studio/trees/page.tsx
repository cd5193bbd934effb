import { id } from "../../../src/content/schema/parts.ts";
import { Choice, FaultList, Welcome } from "../parts.tsx";
import { goTo } from "../place.ts";
import type { PageProps } from "../project.ts";
import { Editor } from "./editor.tsx";
import { treeIn } from "./edits.ts";
import { drafts } from "./open-drafts.ts";

export function TreesPage({ project, place }: PageProps) {
  const { trees, faults } = project;
  const name = id.safeParse(place.tree).data ?? Object.keys(trees)[0];
  const names = [...new Set([...Object.keys(trees), ...drafts.keys(), ...(name ? [name] : [])])];
  const file = name && Object.hasOwn(trees, name) ? trees[name] : undefined;
  const chooser = (
    <section>
      {name && (
        <Choice label="Tree" value={name} options={names} choose={(tree) => goTo({ page: "trees", tree })} />
      )}
      <NewTree taken={names} />
    </section>
  );
  if (name && (!file || treeIn(file.value))) {
    return (
      <Editor key={name} project={project} name={name} file={file}>
        {chooser}
      </Editor>
    );
  }
  return (
    <main>
      <Welcome icon="tree" title={file ? "This file cannot be drawn" : "No behaviour tree yet"}>
        <p>
          {file
            ? "Mend it in a text editor, and it opens here by itself."
            : "A tree scripts a tactical enemy: when to cast, wait, flank or flee. Name one to begin."}
        </p>
        <FaultList faults={faults.filter((fault) => fault.file === file?.path)} />
        {chooser}
      </Welcome>
    </main>
  );
}

function NewTree({ taken }: { taken: string[] }) {
  const objection = (name: string): string => {
    // Compare without case, since some file systems treat names that differ only in case as the same file.
    if (taken.some((each) => each.toLowerCase() === name.toLowerCase()))
      return "There is a tree of this name already.";
    return id.safeParse(name).error?.issues[0]?.message ?? "";
  };
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        goTo({ page: "trees", tree: String(new FormData(event.currentTarget).get("name")) });
      }}
    >
      <input
        name="name"
        aria-label="Name of a new tree"
        placeholder="Name a new tree"
        required
        spellcheck={false}
        onInput={({ currentTarget }) => currentTarget.setCustomValidity(objection(currentTarget.value))}
      />
      <button type="submit">Create</button>
    </form>
  );
}
