import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Slip } from "../../faults/decode.ts";
import { show } from "../../faults/wording.ts";
import { positionsIn } from "./positions.ts";

/** The parser, the schemas and the content hash all recurse, so deeper values could overflow the stack. */
export const MAX_DEPTH = 64;

interface Parsed {
  /** Absent if the slips leave the file's meaning in doubt. */
  tree?: Node;
  slips: Slip[];
}

/** Parses JSON that may have comments and trailing commas. */
export function parseSyntax(text: string): Parsed {
  const slip = sizeSlip(text);
  if (slip) return { slips: [slip] };
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const positionOf = positionsIn(text);
  const slips: Slip[] = [];
  let lost = false;
  let lastLine = 0;
  for (const error of errors) {
    const code = printParseErrorCode(error.error);
    const { line } = positionOf(error.offset);
    // Once the parser has lost its place, only what it says of single tokens can be trusted.
    if (!lost || (code.startsWith("Invalid") && line > lastLine)) {
      slips.push(explain(text, error));
      lastLine = line;
    }
    lost ||= code !== "CommaExpected" || followsZero(text, error.offset);
  }
  return lost ? { slips } : { tree, slips };
}

/** Finds a file that holds nothing, or that is nested too deeply to parse. */
function sizeSlip(text: string): Slip | undefined {
  let depth = 0;
  let empty = true;
  for (const { offset, token } of tokensOf(text)) {
    empty = false;
    if (token === "{" || token === "[") depth++;
    if (token === "}" || token === "]") depth = Math.max(0, depth - 1);
    if (depth > MAX_DEPTH) return { offset, message: `Values are nested more than ${MAX_DEPTH} deep here.` };
  }
  return empty && !text.includes("/*") ? { offset: 0, message: "The file is empty." } : undefined;
}

function* tokensOf(text: string): Generator<{ offset: number; token: string }> {
  const scanner = createScanner(text, true);
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const offset = scanner.getTokenOffset();
    yield { offset, token: text.slice(offset, scanner.getPosition()) };
  }
}

/** The parser reads 07 as two numbers, and would ask for a comma between them. */
function followsZero(text: string, offset: number): boolean {
  return /^0\d/.test(text.slice(offset - 1, offset + 1));
}

function explain(text: string, { error, offset, length }: ParseError): Slip {
  const token = text.slice(offset, offset + length);
  const found =
    token === "" ? "the end of the file" : token.startsWith('"') ? token.slice(0, 60) : show(token);
  const slip = (message: string): Slip => ({ offset, message });
  const code = printParseErrorCode(error);
  if (code === "CommaExpected" && followsZero(text, offset))
    return slip("A number cannot start with a 0. Write 7, not 07.");
  switch (code) {
    case "InvalidSymbol":
      return slip(strangeToken(token));
    case "InvalidNumberFormat":
      return slip(`The number ${token} is unfinished.`);
    case "PropertyNameExpected":
      return slip(`Expected a key in double quotes, but found ${found}.`);
    case "ValueExpected":
      return slip(`Expected a value, but found ${found}.`);
    case "ColonExpected":
      return slip(`Expected a colon after the key, but found ${found}.`);
    case "CommaExpected":
      return slip(`A comma is missing before ${found}.`);
    case "CloseBraceExpected":
      return slip(`Expected a closing }, but found ${found}.`);
    case "CloseBracketExpected":
      return slip(`Expected a closing ], but found ${found}.`);
    case "EndOfFileExpected":
      return slip(`Found ${found} after the end of the file's value. Is there a closing bracket too many?`);
    case "UnexpectedEndOfComment":
      return slip("This comment is never closed. End it with */.");
    case "UnexpectedEndOfString":
      return slip("This text has no closing quote on its line.");
    case "InvalidCharacter":
      return slip("This text holds a tab or another control character. Write a tab as \\t.");
    default:
      return slip("This text has a backslash that starts no escape. Write a backslash as \\\\.");
  }
}

/** A line and a column do not show a character that cannot be seen, so that one is named. */
function strangeToken(token: string): string {
  const unseen = /[\p{Z}\p{C}]/u.exec(token)?.[0].codePointAt(0);
  if (unseen !== undefined) {
    return `There is an invisible character here, U+${unseen.toString(16).toUpperCase().padStart(4, "0")}. Delete it.`;
  }
  return `${show(token)} is not JSON. Keys and text go in straight double quotes, and numbers are like 5, 0.5 and -5.`;
}
