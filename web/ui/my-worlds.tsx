import { useEffect, useState } from "preact/hooks";
import { writeLink } from "../memory/link.ts";
import { forgetWorld, listedWorlds, noteGone, worldName } from "../memory/worlds.ts";
import { isRefusal, knock } from "../play/admission.ts";
import { ConfirmButton } from "./confirm-button.tsx";
import { Icon } from "./icons.tsx";

/**
 * Each check wakes a session on the host, so only the last played are checked. An older one is checked as it is
 * opened.
 */
const MOST_CHECKED = 12;

export function MyWorlds({ hasTide }: { hasTide: boolean }) {
  const [worlds, setWorlds] = useState(listedWorlds);
  const check = async (sessionId: string): Promise<void> => {
    try {
      await knock(sessionId);
      noteGone(sessionId, false);
    } catch (error) {
      // Any other failure says nothing about the world, and opening it would report that failure.
      if (isRefusal(error, "sessionNotFound")) noteGone(sessionId, true);
    }
    setWorlds(listedWorlds());
  };
  useEffect(() => {
    for (const { sessionId } of worlds.slice(0, MOST_CHECKED)) void check(sessionId);
  }, []);
  const forget = (sessionId: string): void => {
    forgetWorld(sessionId);
    setWorlds(listedWorlds());
  };

  if (worlds.length === 0) return null;
  return (
    <section class="card worlds" aria-label="My worlds">
      <h2>My worlds</h2>
      <ul>
        {worlds.map(({ sessionId, invite, ownerToken, playedAtMs, gone }) => {
          const name = worldName(sessionId, hasTide);
          const played = new Date(playedAtMs).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
          const loss = ownerToken
            ? "You will no longer be its owner."
            : "You will need its link to come back.";
          return (
            <li key={sessionId} data-gone={gone}>
              <a href={writeLink({ sessionId, invite })}>
                <b>{name}</b>
                <small>{gone ? "Deleted" : `${ownerToken ? "Yours · " : ""}${played}`}</small>
              </a>
              <ConfirmButton
                class="bare"
                label={`Forget ${name}`}
                question={`Forget ${name}? ${gone ? "The host no longer has it." : loss}`}
                act={() => forget(sessionId)}
              >
                <Icon name="close" />
              </ConfirmButton>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
