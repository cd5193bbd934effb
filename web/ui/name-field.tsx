import { LONGEST_NAME } from "../memory/names.ts";

export function NameField({ name, setName }: { name: string; setName(name: string): void }) {
  return (
    <label>
      Your name
      <input
        value={name}
        maxLength={LONGEST_NAME}
        autocomplete="nickname"
        onInput={({ currentTarget }) => setName(currentTarget.value)}
      />
    </label>
  );
}
