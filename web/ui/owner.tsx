import { useEffect } from "preact/hooks";
import type { OwnerControls, SessionAccess } from "../../src/client/index.ts";
import { download } from "../memory/world-file.ts";
import { forgetWorld, updateWorld } from "../memory/worlds.ts";
import { showInAddress } from "../play/admission.ts";
import { ConfirmButton } from "./confirm-button.tsx";
import type { Newsdesk } from "./news.tsx";
import { useOneAtATime } from "./one-at-a-time.ts";

interface OwnerProps {
  sessionId: string;
  owner: OwnerControls;
  news: Newsdesk;
}

interface AccessProps extends OwnerProps {
  access: SessionAccess | undefined;
  setAccess(access: SessionAccess): void;
}

/** Who may join. The boxes show only what the host has confirmed. */
export function Access({ sessionId, owner, news, access, setAccess }: AccessProps) {
  const [isBusy, run] = useOneAtATime(news.complain);
  const change = (wanted?: Parameters<OwnerControls["access"]>[0]): void =>
    run(async () => {
      const confirmed = await owner.access(wanted);
      updateWorld(sessionId, { invite: confirmed.invite ?? undefined });
      showInAddress(sessionId);
      setAccess(confirmed);
    });
  useEffect(change, []);
  const toggle = (setting: "invite" | "locked" | "public", label: string, obstacle?: string) => (
    <label class="switch">
      <input
        type="checkbox"
        disabled={!access || obstacle !== undefined}
        aria-disabled={isBusy}
        checked={Boolean(access?.[setting]) && !obstacle}
        onClick={(event) => {
          event.preventDefault();
          change({ [setting]: !access?.[setting] });
        }}
      />
      <span>
        {label} {obstacle && <small>{obstacle}</small>}
      </span>
    </label>
  );
  return (
    <div>
      <div class="entry">
        <span class="words">{toggle("invite", "Require an invite code")}</span>
        {access?.invite && (
          <ConfirmButton
            label="Make a new code"
            question="Make a new code? The links that you have sent will let no newcomer in."
            act={() => change({ invite: true })}
          >
            New code
          </ConfirmButton>
        )}
      </div>
      {toggle("locked", "Lock out newcomers")}
      {toggle("public", "Let strangers quick join", whyNoStrangers(access))}
    </div>
  );
}

function whyNoStrangers(access: SessionAccess | undefined): string | undefined {
  if (access?.locked) return "Off while the world is locked";
  return access?.invite ? "Off while a code is required" : undefined;
}

/** What an owner can take away, and the way to end a world. */
export function WorldActions({ name, sessionId, owner, news }: OwnerProps & { name: string }) {
  const [isBusy, run] = useOneAtATime(news.complain);
  const saveButton = (label: string, kind: string, fetch: () => Promise<object>) => {
    const filename = `${name.toLowerCase().replace(" ", "-")}.${kind}.json`;
    const save = async (): Promise<void> => download(filename, await fetch());
    return (
      <button type="button" aria-disabled={isBusy} onClick={() => run(save)}>
        {label}
      </button>
    );
  };
  return (
    <>
      <h3>This world</h3>
      <div class="row">
        {saveButton("Export", "world", owner.exportWorld)}
        {saveButton("Save a replay", "replay", owner.replay)}
        <ConfirmButton
          label="Delete"
          question={`Delete ${name}, and every player's bag in it? This cannot be undone.`}
          act={() => owner.deleteWorld().then(() => forgetWorld(sessionId), news.complain)}
        />
      </div>
    </>
  );
}
