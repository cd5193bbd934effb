import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** The answers wait this long, which is longer than the gap in a double click or a double tap. */
const ANSWERS_WAIT_MS = 600;

interface ConfirmProps {
  /** The button's accessible name, such as "Remove Ada". The answer that acts is "Yes, remove Ada". */
  label: string;
  question: string;
  act(): void;
  /** What the button shows, if not its label. */
  children?: ComponentChildren;
  class?: string;
}

/** A button that asks before it acts. It asks within the page, since an iframe may block `confirm()`. */
export function ConfirmButton({ label, question, act, children, class: className }: ConfirmProps) {
  const [askedAtMs, setAskedAtMs] = useState<number>();
  return (
    <>
      <button
        type="button"
        class={className}
        aria-label={label}
        aria-haspopup="dialog"
        onClick={({ timeStamp }) => setAskedAtMs(timeStamp)}
      >
        {children ?? label}
      </button>
      {askedAtMs !== undefined && (
        <Question
          label={label}
          question={question}
          act={act}
          askedAtMs={askedAtMs}
          closed={() => setAskedAtMs(undefined)}
        />
      )}
    </>
  );
}

function Question({
  label,
  question,
  act,
  askedAtMs,
  closed,
}: ConfirmProps & { askedAtMs: number; closed(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [ready, setReady] = useState(false);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    const timer = setTimeout(() => setReady(true), ANSWERS_WAIT_MS);
    return () => clearTimeout(timer);
  }, []);
  const answer = (event: MouseEvent, yes: boolean): void => {
    // A busy page may handle a press long after it was made, so this goes by the press's own time.
    const hasty = event.detail > 1 || event.timeStamp - askedAtMs < ANSWERS_WAIT_MS;
    if (hasty || !dialog.current?.open) return;
    dialog.current.close();
    if (yes) act();
  };
  return (
    <dialog ref={dialog} class="question" role="alertdialog" aria-label={question} onClose={closed}>
      <p>{question}</p>
      <div>
        {/* The first button takes the focus, so a key that is pressed again cancels. */}
        <button type="button" aria-disabled={!ready} onClick={(event) => answer(event, false)}>
          Cancel
        </button>
        <button type="button" class="danger" aria-disabled={!ready} onClick={(event) => answer(event, true)}>
          Yes, {label.charAt(0).toLowerCase() + label.slice(1)}
        </button>
      </div>
    </dialog>
  );
}
