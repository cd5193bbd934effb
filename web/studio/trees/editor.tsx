import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { TreeFile } from "../../../src/protocol/studio.ts";
import { isError } from "../../../src/sim/content/faults.ts";
import { Complaint, FaultList, Section, Tool } from "../parts.tsx";
import type { Project } from "../project.ts";
import { useDraft } from "./draft.ts";
import { add, connect, nodeOf, parentOf, remove, type Tree } from "./edits.ts";
import { useTreeFaults } from "./faults.ts";
import { Graph } from "./graph.tsx";
import { KINDS, type Kind, newNode } from "./kinds.ts";
import { NodePanel } from "./node-panel.tsx";
import { Trial } from "./trial.tsx";
import { Users } from "./users.tsx";

interface EditorProps {
  project: Project;
  name: string;
  file: TreeFile | undefined;
  /** The choice of tree. */
  children: ComponentChildren;
}

export function Editor({ project, name, file, children }: EditorProps) {
  const { content } = project;
  const [draft, redraw] = useDraft(name, file);
  const { tree } = draft;
  const [chosen, select] = useState<string>();
  const [linking, setLinking] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const [saving, setSaving] = useState(false);
  const [trying, setTrying] = useState(false);
  const [running, setRunning] = useState<string | null>(null);
  const faults = useTreeFaults(content, name, tree);
  const selected = [chosen, tree.root].find((id) => nodeOf(tree, id));

  const act = (deed: () => void): void => {
    deed();
    setLinking(undefined);
    setRefusal(undefined);
    redraw();
  };
  const apply = (outcome: Tree | string, next = selected): void => {
    act(() => typeof outcome === "string" || draft.change(outcome));
    if (typeof outcome === "string") setRefusal(outcome);
    else select(next);
  };
  const addNode = (kind: Kind): void => {
    const added = add(tree, newNode(kind, Object.keys(content.ai.abilities)[0]), selected ?? tree.root);
    apply(added.tree, added.id);
  };
  const complain = ({ message }: Error): void => setRefusal(message);
  const save = async (): Promise<void> => {
    if (saving || !draft.isUnsaved) return;
    act(() => setSaving(true));
    await draft.save().catch(complain);
    setSaving(false);
  };

  useEffect(() => {
    const hear = (event: KeyboardEvent): void => {
      const field = (event.target as HTMLElement).closest<HTMLElement>("input");
      const key = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.shiftKey ? "shift+" : ""}${event.key.toLowerCase()}`;
      // A field has its own undo, and hands over what was typed only as it loses the focus.
      if (key === "ctrl+s") field?.blur();
      else if (field) return;
      const deed = {
        "ctrl+s": save,
        "ctrl+z": () => act(() => draft.undo()),
        "ctrl+shift+z": () => act(() => draft.redo()),
        "ctrl+y": () => act(() => draft.redo()),
        delete: () => selected && apply(remove(tree, selected), parentOf(tree, selected)),
        escape: () => act(() => {}),
      }[key];
      if (deed) event.preventDefault();
      deed?.();
    };
    addEventListener("keydown", hear);
    return () => removeEventListener("keydown", hear);
  });

  return (
    <main>
      <div class="work">
        <fieldset class="palette" aria-label="Add a node">
          <small>Add</small>
          {KINDS.map((kind) => (
            <button
              key={kind.type}
              type="button"
              data-family={kind.family}
              title={kind.does}
              onClick={() => addNode(kind)}
            >
              {kind.type}
            </button>
          ))}
        </fieldset>
        <div class="board">
          <Graph
            tree={tree}
            selected={selected}
            running={running}
            faulty={new Set(faults.filter(isError).map(({ node }) => node))}
            linking={linking}
            select={select}
            setLinking={setLinking}
            connect={(parent, child) => apply(connect(tree, parent, child), child)}
          />
          <div class="notices">
            {linking !== undefined && (
              <p class="card">
                Choose the node to put under "{linking}".{" "}
                <Tool label="Cancel" use={() => setLinking(undefined)} />
              </p>
            )}
            {refusal && <Complaint>{refusal}</Complaint>}
            {draft.inConflict && (
              <Complaint>
                The file has changed on disk since you began. Your edits are not saved.
                <Tool label="Load the file" use={() => act(() => draft.resolve("theirs"))} />
                <Tool label="Keep my tree" use={() => act(() => draft.resolve("mine"))} />
              </Complaint>
            )}
          </div>
          <p class="aside tip">
            Children run from the top down. Drag from a node's dot to put another under it.
          </p>
        </div>
        <div class="toolbar">
          <Tool label="Save" primary disabled={saving || !draft.isUnsaved} use={save} />
          <Tool
            label="Undo"
            icon="undo"
            repeats
            terse
            disabled={!draft.canUndo}
            use={() => act(() => draft.undo())}
          />
          <Tool
            label="Redo"
            icon="redo"
            repeats
            terse
            disabled={!draft.canRedo}
            use={() => act(() => draft.redo())}
          />
          <Tool label="Try it" icon="play" pressed={trying} use={() => setTrying(!trying)} />
          <output class="aside end" aria-label="File">
            {draft.isUnsaved ? "Not saved" : `Saved${file ? ` in ${file.path}` : ""}`}
          </output>
        </div>
      </div>
      <aside>
        {trying ? <Trial project={project} name={name} tree={tree} showRunning={setRunning} /> : children}
        {selected && <NodePanel key={selected} content={content} tree={tree} id={selected} apply={apply} />}
        {faults.length > 0 && (
          <Section title="Faults">
            <FaultList faults={faults} />
          </Section>
        )}
        <Users project={project} name={name} complain={complain} />
      </aside>
    </main>
  );
}
