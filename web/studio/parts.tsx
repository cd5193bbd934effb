// The small pieces that every page of the studio is made of.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isError, type LocatedFault } from "../../src/faults/fault.ts";
import { Icon, type IconName } from "../ui/icons.tsx";

interface ToolProps {
  label: string;
  icon?: IconName;
  /** Shows the icon alone. */
  terse?: boolean;
  primary?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  /** It is meant to be pressed several times in a row, so a double click counts twice. */
  repeats?: boolean;
  /** If it returns a promise, the button takes no other press until that settles, unless it `repeats`. */
  use(): unknown;
}

export function Tool({ label, icon, terse, primary, pressed, disabled, repeats, use }: ToolProps) {
  const [isBusy, setBusy] = useState(false);
  const press = (): void => {
    if (isBusy) return;
    const work = use();
    if (repeats || !(work instanceof Promise)) return;
    setBusy(true);
    void work.finally(() => setBusy(false));
  };
  return (
    <button
      type="button"
      class={primary ? "primary" : terse ? "terse" : undefined}
      aria-label={terse ? label : undefined}
      title={terse ? label : undefined}
      aria-pressed={pressed}
      disabled={disabled}
      // `disabled` would take the keyboard's focus away.
      aria-disabled={isBusy || undefined}
      data-repeats={repeats || undefined}
      onClick={press}
    >
      {icon && <Icon name={icon} />}
      {!terse && label}
    </button>
  );
}

interface ChoiceProps {
  label: string;
  value: string | undefined;
  options: readonly (string | readonly [value: string, text: string])[];
  choose(value: string): void;
}

export function Choice({ label, value, options, choose }: ChoiceProps) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  return (
    <label>
      {label}
      <select aria-label={label} value={value} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {pairs.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** A fact that is `undefined` is left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }) {
  return (
    <dl class="facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          value !== undefined && (
            <div key={name} data-fact={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** Stands in for a page that has nothing to show yet, and says what to do about it. */
export function Welcome({
  icon,
  title,
  children,
}: {
  icon: IconName;
  title: string;
  children: ComponentChildren;
}) {
  return (
    <div class="welcome">
      <div class="card">
        <Icon name={icon} />
        <h2>{title}</h2>
        {children}
      </div>
    </div>
  );
}

export function Complaint({ children }: { children: ComponentChildren }) {
  return (
    <div class="complaint" role="alert">
      {children}
    </div>
  );
}

interface QuestionProps {
  /** The label of the button that goes ahead. */
  yes: string;
  disabled?: boolean;
  agree(): unknown;
  cancel(): void;
  children: ComponentChildren;
}

/** Asks before something is lost. The focus goes to Cancel, so a second Enter does no harm. */
export function Question({ yes, disabled, agree, cancel, children }: QuestionProps) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.querySelector<HTMLElement>("button:last-child")?.focus({ preventScroll: true });
    box.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div
      ref={box}
      class="question"
      role="alertdialog"
      aria-label={`${yes}?`}
      onKeyDown={({ key }) => key === "Escape" && cancel()}
    >
      <p>{children}</p>
      <Tool label={yes} disabled={disabled} use={agree} />
      <Tool label="Cancel" use={cancel} />
    </div>
  );
}

export function Warnings({ warnings }: { warnings: readonly string[] }) {
  return <FaultList faults={warnings.map((message) => ({ severity: "warning", message }))} />;
}

type Shown = Pick<LocatedFault, "severity" | "message"> & Partial<LocatedFault>;

export function FaultList({ faults }: { faults: readonly Shown[] }) {
  return (
    <ul class="faults">
      {faults.map((fault, index) => (
        <li key={index} data-severity={fault.severity}>
          <b>{isError(fault) ? "Error" : "Warning"}</b>
          {fault.file && <code>{[fault.file, fault.line, fault.column].filter(Boolean).join(":")}</code>}
          <p>{fault.message}</p>
        </li>
      ))}
    </ul>
  );
}
