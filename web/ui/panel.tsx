import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icons.tsx";

interface PanelProps {
  title: string;
  close(): void;
  /** Under the contents, where it covers nothing and moves nothing. */
  footer?: ComponentChildren;
  children: ComponentChildren;
}

/** A dialog over the game, which goes on behind it. */
export function Panel({ title, close, footer, children }: PanelProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const pressedOutside = useRef(false);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes it too.
    <dialog
      ref={dialog}
      class="card"
      aria-label={title}
      onClose={close}
      onPointerDown={({ target }) => {
        pressedOutside.current = target === dialog.current;
      }}
      // On the click, so that the double press which opened the panel does not close it again.
      onClick={({ target }) => target === dialog.current && pressedOutside.current && close()}
    >
      <header>
        <h2>{title}</h2>
        <button type="button" class="bare" aria-label="Close" onClick={close}>
          <Icon name="close" />
        </button>
      </header>
      <div class="contents">{children}</div>
      {footer}
    </dialog>
  );
}
