import { useEffect, useState } from "preact/hooks";
import { workingInviteLink } from "../play/admission.ts";
import { Icon } from "./icons.tsx";
import { messageOf } from "./refusal.tsx";

type Tell = (words: string) => void;

export function InviteButton({ sessionId, tell }: { sessionId: string; tell: Tell }) {
  return (
    <button
      type="button"
      aria-label="Copy the invite link"
      onClick={() => copy(workingInviteLink(sessionId), tell)}
    >
      <Icon name="invite" /> <span>Invite</span>
    </button>
  );
}

/** The invite link, or why there is none. It asks the host again whenever `access` changes. */
export function InviteField({ sessionId, access, tell }: { sessionId: string; access: unknown; tell: Tell }) {
  const [{ link = "", obstacle }, setFound] = useState<{ link?: string; obstacle?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    workingInviteLink(sessionId).then(
      (link) => isCurrent && setFound({ link }),
      (error) => isCurrent && setFound({ obstacle: messageOf(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [access]);
  if (obstacle) return <p class="aside obstacle">{obstacle}</p>;
  return <LinkField label="Invite link" link={link} fresh={() => workingInviteLink(sessionId)} tell={tell} />;
}

interface LinkProps {
  label: string;
  link: string;
  /** For a link that may have changed since it was shown. */
  fresh?(): Promise<string>;
  tell: Tell;
}

export function LinkField({ label, link, fresh = async () => link, tell }: LinkProps) {
  return (
    <div class="row">
      <input
        readOnly
        aria-label={label}
        value={link}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <button type="button" onClick={() => copy(fresh(), tell)}>
        Copy
      </button>
    </div>
  );
}

async function copy(link: Promise<string>, tell: Tell): Promise<void> {
  const [found, copied] = await Promise.allSettled([link, writeToClipboard(link)]);
  if (found.status === "rejected") tell(messageOf(found.reason));
  else if (copied.status === "rejected") tell("The browser would not copy. Select the link in the menu.");
  else tell("Link copied");
}

/** Safari lets a page copy only within the press itself, so the clipboard is handed the promise. */
async function writeToClipboard(text: Promise<string>): Promise<void> {
  const type = "text/plain";
  if (!globalThis.ClipboardItem) return navigator.clipboard.writeText(await text);
  await navigator.clipboard.write([
    new ClipboardItem({ [type]: text.then((link) => new Blob([link], { type })) }),
  ]);
}
