import { expect, test } from "vitest";
import { overlap } from "../../web/scene/camera.ts";
import { placeAtEdge } from "../../web/scene/edge-layout.ts";

const PHONE = { width: 320, height: 568 };
const HUD = [
  { left: 0, top: 0, right: 320, bottom: 195 },
  { left: 0, top: 400, right: 320, bottom: 568 },
];
const pointer = (x, y) => ({ toward: { x, y }, width: 120, height: 24 });

test("a lone pointer stands at the edge, in its direction", () => {
  expect(placeAtEdge(PHONE, [pointer(5, 0)], [])).toEqual([{ left: 192, top: 272, right: 312, bottom: 296 }]);
});

test("on a small phone, five pointers in any one direction all show, clear of each other and of the HUD", () => {
  for (let degrees = 0; degrees < 360; degrees += 5) {
    const radians = (degrees * Math.PI) / 180;
    const boxes = placeAtEdge(PHONE, Array(5).fill(pointer(Math.cos(radians), Math.sin(radians))), HUD);
    expect(boxes, `${degrees}°`).not.toContain(undefined);
    for (const box of boxes) {
      expect([...boxes, ...HUD].filter((other) => other !== box && overlap(box, other))).toEqual([]);
      expect(Math.min(box.left, PHONE.width - box.right)).toBeGreaterThanOrEqual(0);
    }
  }
});
