import type { Game, GameEvent } from "../../src/client/index.ts";
import { recall } from "../memory/storage.ts";

/** A note that slides from one pitch to another as it dies away. */
type Note = [wave: OscillatorType, fromHz: number, toHz: number, secs: number];

const chime = (...pitches: number[]): Note[] => pitches.map((hz) => ["sine", hz, hz, 0.35]);
const NOTE_GAP_SECS = 0.09;
const VOLUME = 0.09;

/** Makes a game's sounds. Returns a function that stops them. */
export function playSounds(game: Game): () => void {
  let audio: AudioContext | undefined;
  const stopListening = game.on("event", (event) => {
    const notes = notesOf(event, game);
    // Browsers refuse sound until the page has been used.
    if (notes.length === 0 || document.hidden || recall("muted") || !navigator.userActivation?.hasBeenActive)
      return;
    audio ??= new AudioContext();
    for (const [index, note] of notes.entries())
      sound(audio, note, audio.currentTime + index * NOTE_GAP_SECS);
  });
  return () => {
    stopListening();
    void audio?.close();
  };
}

function notesOf(event: GameEvent, { playerId: you, content }: Game): Note[] {
  switch (event.event) {
    case "abilityCast": {
      const ability = content.abilities[event.ability];
      // An automatic one would never be quiet.
      if (event.player !== you || !ability || ability.auto) return [];
      if (ability.side !== "foes") return chime(587, 880);
      return [
        ability.attack?.shape === "projectile" ? ["triangle", 900, 240, 0.12] : ["triangle", 330, 90, 0.2],
      ];
    }
    case "swingLanded":
      if (event.attacker !== you) return [];
      return [["square", 260, 60, 0.12], ...(event.lethal ? chime(660, 990) : [])];
    case "damageAbsorbed":
      if (event.downed || event.dead) return chime(392, 311, 233);
      return event.victim === you ? [["sawtooth", 170, 45, 0.25]] : [];
    case "playerState":
      return event.player === you && event.state === "dashing" ? [["sine", 220, 700, 0.14]] : [];
    case "harvested":
    case "pickedUp":
      return event.player === you ? [["triangle", 520, 880, 0.14]] : [];
    case "crafted":
    case "revived":
      return event.player === you ? chime(523, 659, 784) : [];
    case "landDocked":
      return chime(392, 523, 659, 784);
    case "landClosed":
      return chime(659, 523, 392);
    default:
      return [];
  }
}

function sound(audio: AudioContext, [type, fromHz, toHz, secs]: Note, at: number): void {
  const voice = new OscillatorNode(audio, { type });
  const volume = new GainNode(audio);
  voice.frequency.setValueAtTime(fromHz, at).exponentialRampToValueAtTime(toHz, at + secs);
  volume.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.001, at + secs);
  voice.connect(volume).connect(audio.destination);
  voice.start(at);
  voice.stop(at + secs);
}
