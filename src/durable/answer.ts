import { type ErrorCode, HostError } from "../protocol/codes.ts";

/** A refusal travels as a value: thrown across RPC, it would be logged as a crash. */
export type Answer<Value> = { value: Value } | { error: { code: ErrorCode; message: string } };

export async function answer<Value>(work: () => Value | Promise<Value>): Promise<Answer<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    return { error: { code: error.code, message: error.message } };
  }
}

/** Throws the refusal, if that is what the answer is. */
export function unwrap<Value>(answered: Answer<Value>): Value {
  if ("error" in answered) throw new HostError(answered.error.code, answered.error.message);
  return answered.value;
}
