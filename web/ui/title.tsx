import { useState } from "preact/hooks";
import {
  type CreatedSession,
  createSession,
  importSession,
  type SessionOptions,
} from "../../src/client/index.ts";
import { firstKey } from "../memory/identity.ts";
import { writeLink } from "../memory/link.ts";
import { recall } from "../memory/storage.ts";
import { forgetWorld, worldName } from "../memory/worlds.ts";
import { Icon } from "./icons.tsx";
import { NameField } from "./name-field.tsx";

interface TitleProps {
  /** Founds a world, and enters it as its owner. */
  found(create: () => Promise<CreatedSession>): void;
  quickJoin(): void;
}

export function Title({ found, quickJoin }: TitleProps) {
  const start = (event: SubmitEvent): void => {
    event.preventDefault();
    const options = optionsIn(new FormData(event.currentTarget as HTMLFormElement));
    found(() => createSession(location.origin, options));
  };
  const open = (file?: File): void =>
    file && found(async () => importSession(location.origin, await worldIn(file)));
  return (
    <>
      <p class="tagline">Lands drift in on the tide. Go ashore together, and take what you can carry.</p>
      <form onSubmit={start}>
        <button type="submit" class="primary start">
          Start a game
        </button>
        <details>
          <summary>More options</summary>
          <div class="card fields">
            {isSecureContext && <NameField playerKey={firstKey()} />}
            <label>
              Tide
              <select name="pace">
                <option value="quick">Quick: lands stay for minutes</option>
                <option value="standard">Standard: lands stay for days</option>
              </select>
            </label>
            <label>
              Seats
              <input name="seats" type="number" min="1" max="16" placeholder="5" />
            </label>
            <label>
              Seed
              <input name="seed" placeholder="Random" autocomplete="off" />
            </label>
            <div class="row">
              <button type="button" onClick={quickJoin}>
                Quick join
              </button>
              <label class="button">
                Import a world
                <input
                  type="file"
                  accept=".json"
                  onChange={({ currentTarget }) => open(currentTarget.files?.[0])}
                />
              </label>
            </div>
          </div>
        </details>
      </form>
      <MyWorlds />
    </>
  );
}

async function worldIn(file: File): Promise<object> {
  try {
    return JSON.parse(await file.text());
  } catch {
    throw new Error(`${file.name} is not JSON. Choose a file that "Export" saved.`);
  }
}

function optionsIn(form: FormData): SessionOptions {
  return {
    pace: form.get("pace") === "standard" ? "standard" : "quick",
    maxPlayers: Number(form.get("seats")) || undefined,
    seed: String(form.get("seed")) || undefined,
  };
}

function MyWorlds() {
  const [worlds, setWorlds] = useState(recall("worlds"));
  const forget = (sessionId: string, owned: boolean): void => {
    const loss = owned ? "You will no longer be its owner." : "You will need its link to come back.";
    if (!confirm(`Forget ${worldName(sessionId)}? ${loss}`)) return;
    forgetWorld(sessionId);
    setWorlds(recall("worlds"));
  };
  if (worlds.length === 0) return null;
  return (
    <section class="card worlds" aria-label="My worlds">
      <h2>My worlds</h2>
      <ul>
        {worlds.map(({ sessionId, invite, ownerToken, playedAtMs }) => (
          <li key={sessionId}>
            <a href={writeLink({ sessionId, invite })}>
              <b>{worldName(sessionId)}</b>
              <small>
                {ownerToken && "Yours · "}
                {new Date(playedAtMs).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
              </small>
            </a>
            <button
              type="button"
              class="bare"
              aria-label={`Forget ${worldName(sessionId)}`}
              onClick={() => forget(sessionId, Boolean(ownerToken))}
            >
              <Icon name="close" />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
