import { useLayoutEffect } from "preact/hooks";

type Shortcuts = Record<"save" | "undo" | "redo" | "delete" | "cancel", () => unknown>;

const KEYS: Record<string, keyof Shortcuts> = {
  "ctrl+s": "save",
  "ctrl+z": "undo",
  "ctrl+shift+z": "redo",
  "ctrl+y": "redo",
  delete: "delete",
  escape: "cancel",
};

/** The editor's keyboard shortcuts. */
export function useShortcuts(shortcuts: Shortcuts): void {
  // A plain effect runs a frame late, and a quick key would act on the tree as it was before the last edit.
  useLayoutEffect(() => {
    const hear = (event: KeyboardEvent): void => {
      const { ctrlKey, metaKey, shiftKey, key, repeat } = event;
      const name =
        KEYS[`${ctrlKey || metaKey ? "ctrl+" : ""}${shiftKey ? "shift+" : ""}${key.toLowerCase()}`];
      const target = event.target as HTMLElement;
      if (!name) return;
      // A field that is typed in has its own undo.
      if (name !== "save" && target.matches("input:not([type=range])")) return;
      if (name === "delete" && (repeat || !target.closest(".graph, .palette"))) return;
      // Escape keeps its default, because it must also close an open dropdown.
      if (name !== "cancel") event.preventDefault();
      shortcuts[name]();
    };
    addEventListener("keydown", hear);
    return () => removeEventListener("keydown", hear);
  });
}
