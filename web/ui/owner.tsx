import { useEffect, useState } from "preact/hooks";
import type { OwnerControls, SessionAccess } from "../../src/client/index.ts";
import { writeLink } from "../memory/link.ts";
import { forgetWorld, rememberWorld, worldName } from "../memory/worlds.ts";
import type { Newsdesk } from "./news.tsx";

interface OwnerProps {
  sessionId: string;
  owner: OwnerControls;
  news: Newsdesk;
}

/** Who may join. The boxes show only what the host has confirmed. */
export function Access({ sessionId, owner, news }: OwnerProps) {
  const [access, setAccess] = useState<SessionAccess>();
  const change = (wanted?: Parameters<OwnerControls["access"]>[0]): void => {
    owner.access(wanted).then((confirmed) => {
      const invite = confirmed.invite ?? undefined;
      rememberWorld(sessionId, { invite });
      history.replaceState(null, "", writeLink({ sessionId, invite }));
      setAccess(confirmed);
    }, news.complain);
  };
  useEffect(change, []);
  const toggle = (setting: "invite" | "locked" | "public", label: string) => (
    <label class="switch">
      <input
        type="checkbox"
        disabled={!access}
        checked={Boolean(access?.[setting])}
        onClick={(event) => {
          event.preventDefault();
          change({ [setting]: !access?.[setting] });
        }}
      />
      {label}
    </label>
  );
  return (
    <div>
      <div class="entry">
        <span class="words">{toggle("invite", "Require an invite code")}</span>
        {access?.invite && (
          <button type="button" onClick={() => change({ invite: true })}>
            New code
          </button>
        )}
      </div>
      {toggle("locked", "Lock out newcomers")}
      {toggle("public", "Let strangers quick join")}
    </div>
  );
}

/** What an owner can take away, and the way to end a world. */
export function Keepsakes({ sessionId, owner, news }: OwnerProps) {
  const name = worldName(sessionId);
  const save = (fetched: Promise<object>, kind: string): void => {
    fetched.then(
      (value) => download(`${name.toLowerCase().replace(" ", "-")}.${kind}.json`, value),
      news.complain,
    );
  };
  const destroy = (): void => {
    if (!confirm(`Delete ${name}, and every player's bag in it? This cannot be undone.`)) return;
    owner.deleteWorld().then(() => forgetWorld(sessionId), news.complain);
  };
  return (
    <>
      <h3>This world</h3>
      <div class="row">
        <button type="button" onClick={() => save(owner.exportWorld(), "world")}>
          Export
        </button>
        <button type="button" onClick={() => save(owner.replay(), "replay")}>
          Save a replay
        </button>
        <button type="button" onClick={destroy}>
          Delete
        </button>
      </div>
    </>
  );
}

function download(filename: string, value: object): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
