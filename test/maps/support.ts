import { join, sep } from "node:path";
import { readMap } from "../../src/cli/maps/read.ts";
import { Refusal } from "../../src/cli/maps/refusal.ts";
import { scratch } from "../support/command.ts";

/** Reads the first of the files as a map. */
export function sketchOf(files, blocked = []) {
  return readMap(join(scratch(files), Object.keys(files)[0]), blocked);
}

/** The message with which an action is refused, less the test's folder. */
export function refusalOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof Refusal)
      return error.message.replaceAll(sep, "/").replace(/[^\s"]*tidehost-test-\w+\//g, "");
    throw error;
  }
  throw new Error("It was not refused.");
}

/** A map of 16-pixel cells. */
export function tmx(width, height, body, attributes = 'orientation="orthogonal"') {
  return `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" ${attributes} width="${width}" height="${height}" tilewidth="16" tileheight="16">
${body}
</map>`;
}

export function tmj(width, height, layers, more = {}) {
  return {
    type: "map",
    orientation: "orthogonal",
    width,
    height,
    tilewidth: 16,
    tileheight: 16,
    layers,
    ...more,
  };
}

/** A CSV layer, from rows in which each digit is a tile. */
export function layer(name, rows, attributes = "") {
  const csv = rows.map((row) => [...row].join(",")).join(",\n");
  return `<layer name="${name}" width="${rows[0].length}" height="${rows.length}" ${attributes}>
<data encoding="csv">\n${csv}\n</data></layer>`;
}

export function property(name, value) {
  return `<properties><property name="${name}" value="${value}"/></properties>`;
}
