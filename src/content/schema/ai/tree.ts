import * as z from "zod";
import { id, meta, secs } from "../parts.ts";
import { conditionSchema } from "./condition.ts";
import { kindOf } from "./kind.ts";

function node<Type extends string, Shape extends z.ZodRawShape>(type: Type, does: string, shape: Shape) {
  return z.strictObject({ type: z.literal(type).describe(does), ...shape });
}

const children = z.array(id).max(24).describe("The ids of its children, in order.");
const child = id.describe("The id of its child.");

const nodeSchema = z.discriminatedUnion("type", [
  node("selector", "Runs the first child that does not fail, looking from the top each time.", { children }),
  node("sequence", "Runs each child in turn, until one fails.", { children }),
  node("randomSelector", "As a selector, but it starts at a random child and stays with it.", { children }),
  node("parallel", "Runs all its children at once.", {
    children,
    succeedOn: z.enum(["all", "any"]).default("all").describe("How many of them must succeed."),
  }),
  node("inverter", "Swaps its child's success and failure.", { child }),
  node("succeeder", "Succeeds once its child ends, either way.", { child }),
  node("repeater", "Runs its child again after each success.", {
    child,
    times: z.int().min(1).max(1000).describe("The successes that it needs."),
  }),
  node("cooldown", "Fails for a while after its child succeeds.", {
    child,
    secs: secs.describe("How long it fails for."),
  }),
  node("timeout", "Fails if its child runs for too long.", {
    child,
    secs: secs.describe("The time allowed."),
  }),
  node("condition", "Succeeds if its condition holds.", {
    when: conditionSchema.describe("All of this must hold."),
  }),
  node("cast", "Casts an ability and waits for it. Fails if it is not ready or not in range.", {
    ability: id.describe("One of the enemy's abilities."),
  }),
  node("enter", "Puts the state machine in a mode. Fails if the mode needs a target and there is none.", {
    mode: z.enum(["orbit", "flank", "retreat", "flee", "return"]).describe("The mode."),
  }),
  node("wait", "Stands still.", { secs: secs.describe("For how long.") }),
]);

export const treeSchema = z.strictObject({
  kind: kindOf("tree"),
  root: id.describe("The id of the node that runs first."),
  nodes: z.record(id, nodeSchema).describe("Every node, by an id of your choice."),
  meta,
});

export type TreeNode = z.output<typeof nodeSchema>;
export type TreeContent = z.output<typeof treeSchema>;
