// A form for any node's settings, made from its schema.

import { z } from "zod";
import type { Content } from "../../../src/content/schema/content.ts";
import { isRecord } from "../../../src/faults/path.ts";
import { coreOf } from "../../../src/faults/schema-walk.ts";
import { Choice, Tool } from "../parts.tsx";
import { LINK_KEYS } from "./kinds.ts";
import { TypedField } from "./typed-field.tsx";

interface FieldsProps {
  content: Content;
  schema: z.ZodObject;
  value: Record<string, unknown>;
  change(value: Record<string, unknown>): void;
}

export function Fields({ content, schema, value, change }: FieldsProps) {
  const fields = Object.entries<z.ZodType>(schema.shape).filter(([key]) => !LINK_KEYS.includes(key));
  const unused = fields.filter(([key, field]) => field instanceof z.ZodOptional && value[key] === undefined);
  const without = (key: string) => Object.fromEntries(Object.entries(value).filter(([each]) => each !== key));
  return (
    <>
      {fields
        .filter((field) => !unused.includes(field))
        .map(([key, field]) => (
          <div key={key} class="field">
            <Field
              content={content}
              name={key}
              field={field}
              value={value[key] ?? field.safeParse(undefined).data}
              change={(next) => change({ ...value, [key]: next })}
            />
            {field instanceof z.ZodOptional && (
              <Tool label={`Remove ${key}`} icon="close" terse use={() => change(without(key))} />
            )}
            <small>{field.description}</small>
          </div>
        ))}
      {unused.length > 0 && (
        <Choice
          label="Add a test"
          value=""
          options={[["", "Choose…"], ...unused.map(([key]) => key)]}
          choose={(key) => change({ ...value, [key]: firstValue(content, key, schema.shape[key]) })}
        />
      )}
    </>
  );
}

interface FieldProps {
  content: Content;
  name: string;
  field: z.ZodType;
  value: unknown;
  change(value: unknown): void;
}

function Field({ content, name, field, value, change }: FieldProps) {
  const core = coreOf(field);
  if (core instanceof z.ZodObject) {
    return (
      <fieldset>
        <legend>{name}</legend>
        <Fields content={content} schema={core} value={isRecord(value) ? value : {}} change={change} />
      </fieldset>
    );
  }
  if (core instanceof z.ZodNumber) {
    const shown = String(value ?? "");
    // A number field gives its text only while that is a number. What a faulty file had may be anything.
    const take = (text: string): undefined => void change(text === shown ? value : Number(text));
    return <TypedField label={name} type="number" value={shown} take={take} />;
  }
  // A value that is none of the choices still shows, beside its fault.
  const options = [...new Set([...choicesFor(content, name, field).map(String), String(value ?? "")])];
  const choose = (text: string): void => change(core instanceof z.ZodBoolean ? text === "true" : text);
  return <Choice label={name} value={String(value ?? "")} options={options} choose={choose} />;
}

function choicesFor({ ai }: Content, name: string, field: z.ZodType): readonly unknown[] {
  const core = coreOf(field);
  if (core instanceof z.ZodEnum) return core.options;
  if (core instanceof z.ZodBoolean) return [true, false];
  if (name === "phase") return Object.values(ai.bosses).flatMap(({ phases }) => phases.map(({ id }) => id));
  return Object.keys(name === "ability" ? ai.abilities : ai.effects);
}

function firstValue(content: Content, name: string, field: z.ZodType): unknown {
  const core = coreOf(field);
  if (core instanceof z.ZodNumber) return core.maxValue === 1 ? 0.5 : 3;
  if (!(core instanceof z.ZodObject)) return choicesFor(content, name, field)[0] ?? "";
  const fields = Object.entries<z.ZodType>(core.shape);
  return Object.fromEntries(fields.map(([key, each]) => [key, firstValue(content, key, each)]));
}
