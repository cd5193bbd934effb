import { numberOf } from "../art/colour.ts";
import { recall, remember } from "./storage.ts";

const TEMPERS = ["Bold", "Merry", "Swift", "Salty", "Lucky", "Plucky", "Jolly"];
const BIRDS = [
  "Gull",
  "Tern",
  "Puffin",
  "Heron",
  "Petrel",
  "Gannet",
  "Curlew",
  "Plover",
  "Skua",
  "Egret",
  "Auk",
];

export const LONGEST_NAME = 32;

export function playerName(key: string): string {
  const number = numberOf(key);
  return (
    tidyName(recall("names")[key] ?? "") ||
    `${TEMPERS[number % TEMPERS.length]} ${BIRDS[number % BIRDS.length]}`
  );
}

export function renamePlayer(key: string, name: string): void {
  remember("names", { ...recall("names"), [key]: tidyName(name) });
}

/** What was typed or pasted, as a name that the host will take. It is empty if nothing in it can be seen. */
export function tidyName(text: string): string {
  const oneLine = text.replace(/[\p{Cc}\p{Cs}]+/gu, " ").trim();
  const name = [...oneLine].slice(0, LONGEST_NAME).join("");
  return /[^\s\p{Default_Ignorable_Code_Point}]/u.test(name) ? name : "";
}
