import { useState } from "preact/hooks";
import { playerName, renamePlayer } from "../memory/identity.ts";

/** The name that a player takes at their next join. */
export function NameField({ playerKey }: { playerKey: string }) {
  const [name, setName] = useState(playerName(playerKey));
  return (
    <label>
      Your name
      <input
        value={name}
        maxLength={32}
        autocomplete="nickname"
        onInput={({ currentTarget: { value } }) => {
          setName(value);
          renamePlayer(playerKey, value);
        }}
      />
    </label>
  );
}
