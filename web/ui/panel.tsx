import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icons.tsx";

interface PanelProps {
  title: string;
  close(): void;
  children: ComponentChildren;
}

/** A dialog over the game, which goes on behind it. */
export function Panel({ title, close, children }: PanelProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="card"
      aria-label={title}
      onClose={close}
      onPointerDown={({ target }) => target === dialog.current && close()}
    >
      <header>
        <h2>{title}</h2>
        <button type="button" class="bare" aria-label="Close" onClick={close}>
          <Icon name="close" />
        </button>
      </header>
      <div class="contents">{children}</div>
    </dialog>
  );
}
