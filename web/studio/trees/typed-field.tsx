import { useEffect, useState } from "preact/hooks";

interface TypedFieldProps {
  label: string;
  type: "text" | "number";
  value: string;
  /** Applies what has been typed, or returns why it cannot. */
  take(text: string): string | undefined;
}

interface Typing {
  text: string;
  /** The props at the first key. Each key replaces the edit of the key before, so the word is one step to undo. */
  start: Pick<TypedFieldProps, "value" | "take">;
}

/**
 * A field that edits the tree at each key. If it waited until it lost the focus, the page would change between the
 * press and the release of the next click, and that click would be lost.
 */
export function TypedField({ label, type, value, take }: TypedFieldProps) {
  const [typing, setTyping] = useState<Typing>();
  const [refusal, setRefusal] = useState<{ reason: string; kept: string }>();
  // The reason stays until the next click is over, since taking it away moves the buttons below it.
  useEffect(() => {
    if (!refusal || typing) return undefined;
    const clear = (): void => setRefusal(undefined);
    addEventListener("click", clear);
    return () => removeEventListener("click", clear);
  }, [refusal, typing]);
  const hear = (text: string): void => {
    const start = typing?.start ?? { value, take };
    const reason = text.trim() === "" ? "" : start.take(text.trim());
    if (reason !== undefined) start.take(start.value);
    setTyping({ text, start });
    setRefusal(reason ? { reason, kept: start.value } : undefined);
  };
  return (
    <label>
      {label}
      <input
        {...(type === "number" ? { type, step: "any" } : { type, spellcheck: false })}
        aria-label={label}
        value={typing?.text ?? value}
        onInput={({ currentTarget }) => hear(currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && setTyping(undefined)}
        onBlur={() => setTyping(undefined)}
      />
      {refusal?.kept === value && (
        <span class="refusal" role="alert">
          {refusal.reason}
        </span>
      )}
    </label>
  );
}
