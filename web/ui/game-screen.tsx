import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import type { Game } from "../../src/client/index.ts";
import type { Command, Device, PanelName } from "../input/intent.ts";
import { orderPet } from "../input/pet-orders.ts";
import { worldName } from "../memory/worlds.ts";
import { featuresOf } from "../play/features.ts";
import { type Loop, startLoop } from "../play/loop.ts";
import { hasBar, slotsOf } from "../play/slots.ts";
import { playSounds } from "../play/sound.ts";
import { isAtSea } from "../scene/scene.ts";
import { AbilityBar, AutomaticAbilities, useRefusedCast } from "./abilities.tsx";
import { AreaName } from "./area-name.tsx";
import { Bag, Belt } from "./bag.tsx";
import { BossBanner } from "./boss.tsx";
import { useBots } from "./bots.tsx";
import { Crafting } from "./crafting.tsx";
import { Hint, Legend } from "./hint.tsx";
import { Icon } from "./icons.tsx";
import { InviteButton } from "./links.tsx";
import { BigMap, SmallMap } from "./maps.tsx";
import { Menu } from "./menu.tsx";
import { News, useNews } from "./news.tsx";
import { OwnRules, Readout, useOwnEvents } from "./own-rules.tsx";
import { Panel } from "./panel.tsx";
import { Party } from "./party.tsx";
import { Kennel, PetOrders } from "./pet.tsx";
import { useRequests } from "./requests.ts";
import { TideClocks } from "./tide-clock.tsx";
import { TouchControls } from "./touch.tsx";

/** The panels read the game afresh this often. The canvas has a loop of its own. */
const REFRESH_MS = 100;
const PET_COMMANDS: Command[] = ["pet", "attack", "follow", "stay"];

export function GameScreen({ game }: { game: Game }) {
  const { sessionId } = game;
  const screen = useRef<HTMLElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [loop, setLoop] = useState<Loop>();
  const [panel, setPanel] = useState<PanelName>();
  const [device, setDevice] = useState<Device>(
    matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard",
  );
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  const [refused, refuse] = useRefusedCast(game);
  const news = useNews(game);
  const bots = useBots(game, news.complain);
  const requests = useRequests(game, news.complain);
  const ownEvents = useOwnEvents(game);
  const { tide, crafting } = featuresOf(game.content);
  const world = worldName(sessionId, tide);
  const close = (): void => setPanel(undefined);

  const command = (name: Command): void => {
    if (PET_COMMANDS.includes(name) && !featuresOf(game.content).pets) return;
    if (name === "attack" || name === "follow" || name === "stay")
      requests.send(() => news.tell(orderPet(game, name)));
    else setPanel((open) => (open && (open === name || name === "menu") ? undefined : name));
  };

  useLayoutEffect(() => {
    if (!screen.current || !canvas.current) return;
    const started = startLoop(game, screen.current, canvas.current, {
      used: setDevice,
      command,
      pressed: requests.checkConnected,
      refused: refuse,
    });
    const timer = setInterval(refresh, REFRESH_MS);
    const stopSounds = playSounds(game);
    document.title = `${world} · Tidehost`;
    setLoop(started);
    return () => {
      clearInterval(timer);
      stopSounds();
      started.stop();
    };
  }, [game]);

  const { me, content } = game;
  const slots = slotsOf(game);
  const caster = loop && { slots, hold: loop.hold, refused };
  const atSea = tide && isAtSea({ content, area: me.area });
  // The host does not say whether a game has custom rules, so the tide game offers this only on a sign of them.
  const mayHaveRules = !atSea || ownEvents.length > 0 || Object.keys(game.synced).length > 0;
  return (
    <main
      ref={screen}
      class="play"
      data-device={device}
      onPointerDown={({ pointerType }) => pointerType === "touch" && setDevice("touch")}
    >
      <canvas class="stage" ref={canvas} aria-label="The game" />
      <div class="vignette" data-peril={me.state === "downed" || me.hp <= me.maxHp / 4} />
      {device === "touch" && loop && caster && (
        <TouchControls game={game} press={loop.touch} caster={caster} />
      )}
      <div class="hud">
        <Party game={game}>
          {device === "touch" && <AutomaticAbilities slots={slots} />}
          <PetOrders game={game} command={command} />
          {game.view.players.length === 1 && bots.addButton}
          <Readout game={game} events={ownEvents} />
        </Party>
        <div class="tides">
          {!atSea && <AreaName game={game} />}
          {tide && <TideClocks game={game} />}
        </div>
        <nav>
          <InviteButton sessionId={sessionId} tell={news.tell} />
          <button type="button" aria-label="Menu" onClick={() => command("menu")}>
            <Icon name="menu" />
          </button>
        </nav>
        <SmallMap game={game} open={() => command("map")} />
        <div class="announcements">
          <BossBanner game={game} />
          {!panel && <News game={game} items={news.items} />}
        </div>
        <Hint game={game} device={device} refused={refused} />
        {device !== "touch" && caster && hasBar(slots) && (
          <AbilityBar game={game} device={device} caster={caster} />
        )}
        <Legend game={game} device={device} />
        <Belt game={game} open={() => command("bag")} />
      </div>
      {panel && (
        <Panel
          key={panel}
          title={{ bag: crafting ? "Bag and crafting" : "Bag", map: "Map", pet: "Pet", menu: world }[panel]}
          close={close}
          footer={<News game={game} items={news.items.slice(-1)} />}
        >
          {panel === "bag" && (
            <div class="columns">
              <Bag game={game} requests={requests} />
              {crafting && <Crafting game={game} requests={requests} />}
            </div>
          )}
          {panel === "map" && <BigMap game={game} />}
          {panel === "pet" && <Kennel game={game} requests={requests} />}
          {panel === "menu" && (
            <Menu game={game} device={device} bots={bots} news={news}>
              {mayHaveRules && <OwnRules game={game} events={ownEvents} requests={requests} />}
            </Menu>
          )}
        </Panel>
      )}
    </main>
  );
}
