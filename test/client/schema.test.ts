import { expect, test } from "vitest";
import { schemaOf, TABLE_NAMES } from "../../src/protocol/schema.ts";
import { tablesFor } from "../../src/protocol/tables.ts";
import { toDirection } from "../../src/protocol/values.ts";
import { listOf, newPool } from "../../src/sim/core/pool.ts";
import { field, stage } from "../support/scenario.ts";
import { overBadLine } from "./bad-line.ts";
import { rangeRules } from "./range.ts";

test("every field of the schema is packed", () => {
  const script = [{ tick: 1, who: "a", do: "summonPet", pet: "pet-melee" }];
  const tide = stage({ map: field(), players: [{ id: "a", at: [3, 3] }], script }).until(3);
  const line = overBadLine(
    rangeRules({ objects: { lever: { kind: "prop", at: [3.5, 3.5] } } }),
    { roundTripMs: 0 },
    "",
  );
  line.send({ type: "cast", ability: "dart", aim: [0, 1] });
  line.step();

  const packed = new Set();
  for (const { world } of [tide, line]) {
    const { tables } = schemaOf(world.rules);
    for (const [index, name] of TABLE_NAMES.entries()) {
      const { fields } = tables[index];
      const table = tablesFor(world.rules)[name];
      const sources = newPool();
      table.list(world, sources);
      for (const source of listOf(sources)) {
        const row = { fields, values: fields.map(() => undefined), changedFields: 0 };
        row.values.fill(-1, 0, 3);
        table.pack(row, source, world, true);
        expect(fields.filter((_, place) => row.values[place] === undefined)).toEqual([]);
        packed.add(name);
      }
    }
  }
  expect([...packed].sort()).toEqual(TABLE_NAMES.toSorted());
});

test("a direction is the nearest 256th of a turn", () => {
  const exact = ({ x, y }) => Math.round((Math.atan2(y, x) / (2 * Math.PI)) * 256) + 0;
  const round = Array.from({ length: 65_536 }, (_, i) => (i * 2 * Math.PI) / 65_536).map((angle) => ({
    x: Math.cos(angle),
    y: Math.sin(angle),
  }));
  const axes = [-1, -0, 0, 1].flatMap((x) => [-1, -0, 0, 1].map((y) => ({ x, y })));
  expect([...round, ...axes].filter((way) => !Object.is(toDirection(way), exact(way)))).toEqual([]);
});
