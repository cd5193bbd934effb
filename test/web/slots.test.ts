import { expect, test } from "vitest";
import { hasBar, slotsOf } from "../../web/play/slots.ts";
import { content as shipped } from "../support/content.ts";

const HARMS = { side: "foes", intents: ["damage"] };
const HEALS = { side: "allies", intents: ["heal"] };

/** The slots of a classless player in the tide game, who has the built-in abilities named and has been granted the rest. */
function slotsWith(builtIn, granted) {
  return slotsOf({
    content: { ...shipped, abilities: granted },
    me: { class: null, granted: Object.keys(granted) },
    abilities: [...builtIn, ...Object.keys(granted)].map((id) => ({ id, auto: granted[id]?.auto ?? false })),
  });
}

test("the swing and the dash alone make no bar", () => {
  expect(hasBar(slotsWith(["swing", "dash"], {}))).toBe(false);
  expect(hasBar(slotsWith(["swing", "dash"], { mend: HEALS }))).toBe(true);
});

test("without a swing, the attack control goes to the first ability that a player can damage foes with", () => {
  const slots = slotsWith([], { spark: { ...HARMS, auto: true }, mend: HEALS, bolt: HARMS, lance: HARMS });
  expect(slots.map(({ id, role }) => `${id} ${role}`)).toEqual([
    "bolt attack",
    "mend extra",
    "lance extra",
    "spark auto",
  ]);
});

test("no two abilities share a control or take a pet's key, and those that have no control keep a slot", () => {
  const many = Object.fromEntries(Array.from({ length: 30 }, (_, place) => [`a${place}`, HEALS]));
  const slots = slotsWith([], many);
  const keys = slots.flatMap(({ key }) => key ?? []);
  const chords = slots.flatMap(({ chord }) => chord?.join() ?? []);
  expect(slots).toHaveLength(30);
  expect(keys[0]).toBe("Digit4");
  expect([keys.length, new Set(keys).size]).toEqual([22, 22]);
  expect([chords.length, new Set(chords).size]).toEqual([20, 20]);
});
