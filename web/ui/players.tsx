import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Game, OwnerControls } from "../../src/client/index.ts";
import type { SessionMember } from "../../src/protocol/bodies.ts";
import type { Bots } from "./bots.tsx";
import { ConfirmButton } from "./confirm-button.tsx";
import type { Newsdesk } from "./news.tsx";
import { Portrait } from "./party.tsx";

interface PlayersProps {
  game: Game;
  owner: OwnerControls | undefined;
  bots: Bots;
  news: Newsdesk;
}

type Named = Pick<SessionMember, "id" | "name">;

/** Who is here. The owner also sees everyone who has left or been removed. */
export function Players({ game, owner, bots, news }: PlayersProps) {
  const [members, setMembers] = useState<SessionMember[]>([]);
  const { players } = game.view;
  const load = (): Promise<void> | undefined => owner?.players().then(setMembers, news.complain);
  useEffect(() => void load(), [players.map(({ id }) => id).join()]);

  const isRemoved = (id: string): boolean => members.some((member) => member.id === id && member.removed);
  // A body lingers for a moment after its player has gone.
  const here = players.filter(({ id }) => !isRemoved(id));
  const away = members.filter(({ id }) => !here.some((player) => player.id === id));
  const removeButton = ({ id, name }: Named) => (
    <ConfirmButton
      label={`Remove ${name}`}
      question={`Remove ${name} from this world? Their bag stays, and you can let them back in.`}
      act={() => owner?.removePlayer(id).then(load, news.complain)}
    >
      Remove
    </ConfirmButton>
  );
  const readmitButton = ({ id, name }: Named) => (
    <button
      type="button"
      aria-label={`Let ${name} back in`}
      onClick={() => owner?.readmitPlayer(id).then(load, news.complain)}
    >
      Let back in
    </button>
  );
  const controlFor = (player: Named) => {
    const bot = bots.crew.bot(player.id);
    if (player.id === game.playerId) return <small>You · {Math.round(game.rttMs)} ms</small>;
    if (!bot) return owner && removeButton(player);
    return (
      <button type="button" aria-label={`Dismiss ${player.name}`} onClick={() => bot.leave()}>
        Dismiss
      </button>
    );
  };

  return (
    <>
      <div class="entry">
        <h3 class="words">Players</h3>
        {bots.addButton}
      </div>
      <ul aria-label="Players">
        {here.map((player) => (
          <Row key={player.id} player={player}>
            {controlFor(player)}
          </Row>
        ))}
      </ul>
      {away.length > 0 && (
        <>
          <h3>Played before</h3>
          <ul aria-label="Played before" class="roster">
            {away.map((member) => (
              <Row key={member.id} player={member} note={member.removed ? "Removed" : undefined}>
                {member.removed ? readmitButton(member) : removeButton(member)}
              </Row>
            ))}
          </ul>
        </>
      )}
    </>
  );
}

function Row({ player, note, children }: { player: Named; note?: string; children: ComponentChildren }) {
  return (
    <li class="entry">
      <Portrait playerId={player.id} />
      <span class="words">
        <bdi>{player.name}</bdi>
        {note && <small>{note}</small>}
      </span>
      {children}
    </li>
  );
}
