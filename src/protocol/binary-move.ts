// Moves are most of what a client sends, so they alone have a binary form. In the codes of bits.ts:
//
//   u 0, s x in steps, s y in steps, u epoch, u ack

import { BitReader, BitWriter } from "./bits.ts";
import { STEPS_PER_UNIT, toSteps } from "./values.ts";

export interface MoveMessage {
  type: "move";
  x: number;
  y: number;
  epoch: number;
  ack?: number;
}

const MOVE = 0;
/** Shared, so that no move allocates a buffer. It is empty between calls. */
const bits = new BitWriter();

export function encodeMove({ x, y, epoch, ack = 0 }: MoveMessage): Uint8Array<ArrayBuffer> {
  bits.unsigned(MOVE);
  bits.signed(toSteps(x));
  bits.signed(toSteps(y));
  bits.unsigned(epoch);
  bits.unsigned(ack);
  return bits.finish();
}

export function decodeMove(bytes: Uint8Array): MoveMessage {
  const reader = new BitReader(bytes);
  if (reader.unsigned() !== MOVE)
    throw new RangeError("The only binary message is a move. Send JSON as text.");
  const x = reader.signed() / STEPS_PER_UNIT;
  const y = reader.signed() / STEPS_PER_UNIT;
  const move: MoveMessage = { type: "move", x, y, epoch: reader.unsigned(), ack: reader.unsigned() };
  reader.end();
  return move;
}
