// A trace is a run, made small enough to keep. Events are kept in the clear, so that a commit which changes a
// rule shows what changed. Views and frames are kept as two characters a tick, and a second to a line. Each
// mark is a hash of all that came before it too, so a difference that one mark misses shows in the next.
//
// A trace names the fields that it saw, and is held to those alone. So a new field changes the frames' bytes,
// and the events and views go on showing that every older field is as it was.

import { createHash } from "node:crypto";
import { join } from "node:path";

export const TRACE_FOLDER = "test/fixtures/traces";
export const traceFile = (name) => join(TRACE_FOLDER, `${name}.json`);

const MARKS_A_LINE = 50;
/** The mark of a tick on which nothing changed. */
const QUIET = "..";

/** Takes what `watch` returns. */
export function traceOf(ticks, fields = fieldsIn(ticks)) {
  const namesByList = Object.entries(fields.views).map(([list, names]) => [list, namesIn(names)]);
  const views = ticks.map((tick) => viewText(tick, namesByList));
  return {
    fields,
    events: ticks.flatMap((tick) => eventLines(tick, fields)),
    views: marksOf(views.map((view, index) => (view === views[index - 1] ? [] : [view]))),
    frames: marksOf(ticks.map(({ frames }) => frames)),
  };
}

/** The first tick on which each part differs from the recording, earliest first. Empty if none does. */
export function differences(recorded, ticks) {
  const now = traceOf(ticks, recorded.fields);
  const line = firstUnequal(recorded.events, now.events);
  const eventTicks = [recorded, now].flatMap(({ events }) => (events[line] ? tickOf(events[line]) : []));
  const markTick = (part) => firstUnequal(marksIn(recorded[part]), marksIn(now[part])) + 1;
  return [
    { part: "events", tick: line < 0 ? 0 : Math.min(...eventTicks) },
    { part: "views", tick: markTick("views") },
    { part: "frames", tick: markTick("frames") },
  ]
    .filter(({ tick }) => tick > 0)
    .sort((a, b) => a.tick - b.tick);
}

/** Says where a run first leaves its recording, and what it does on that tick. */
export function explain(recorded, ticks, found) {
  const [{ tick, part }] = found;
  const [before, at] = [ticks[tick - 2], ticks[tick - 1]];
  const { fields } = recorded;
  const known = new Set(before ? viewLines(before) : []);
  const sections = {
    events: {
      "Recorded events": recorded.events.filter((line) => tickOf(line) === tick),
      "Events now": at ? eventLines(at, fields) : [],
    },
    views: { "New in the view now": at ? viewLines(at).filter((line) => !known.has(line)) : [] },
    frames: { "Frames now": at?.frames.map((bytes) => Buffer.from(bytes).toString("hex")) ?? [] },
  }[part];
  return [
    `Tick ${tick} is the first that differs: ${summarise(found)}.`,
    ...Object.entries(sections).flatMap(([title, lines]) => [
      `${title}:`,
      ...(lines.length > 0 ? lines : ["none"]).map((line) => `  ${line}`),
    ]),
  ].join("\n");
}

export const summarise = (found) => found.map(({ part, tick }) => `${part} from tick ${tick}`).join(", ");

function fieldsIn(ticks) {
  const [events, views] = [{}, {}];
  for (const { events: happened, view } of ticks) {
    for (const { event, tick: _, ...values } of happened) addKeys(events, event, Object.keys(values));
    for (const [name, value] of Object.entries(view)) addKeys(views, name, keysWithin(value));
  }
  const asText = (sets) =>
    Object.fromEntries(Object.entries(sets).map(([name, keys]) => [name, [...keys].join(" ")]));
  return { events: asText(events), views: asText(views) };
}

function addKeys(sets, name, keys) {
  sets[name] ??= new Set();
  for (const key of keys) sets[name].add(key);
}

function keysWithin(value) {
  if (typeof value !== "object" || value === null) return [];
  return [...(Array.isArray(value) ? [] : Object.keys(value)), ...Object.values(value).flatMap(keysWithin)];
}

const namesIn = (text = "") => text.split(" ").filter(Boolean);

function eventLines({ tick, events }, fields) {
  const show = (value) => (typeof value === "string" ? value : (JSON.stringify(value) ?? "-"));
  return events.map((event) =>
    [tick, event.event, ...namesIn(fields.events[event.event]).map((name) => show(event[name]))].join(" "),
  );
}

/** The recorded fields of a view, as a list of values for each row. */
function viewText({ view }, namesByList) {
  // Given a list of keys, `JSON.stringify` writes only those, and in that order. It is too slow for every value.
  const flat = (value, names) => (value && typeof value === "object" ? JSON.stringify(value, names) : value);
  const valuesOf = (row, names) =>
    typeof row === "object" ? names.map((name) => flat(row[name], names)) : row;
  return JSON.stringify(namesByList.map(([list, names]) => view[list]?.map((row) => valuesOf(row, names))));
}

const viewLines = ({ view }) =>
  Object.entries(view).flatMap(([list, rows]) => rows.map((row) => `${list} ${JSON.stringify(row)}`));

function marksOf(partsByTick) {
  const hash = createHash("sha1");
  const marks = partsByTick.map((parts) => {
    for (const part of parts) hash.update(part).update("\n");
    return parts.length > 0 ? hash.copy().digest("base64url").slice(0, QUIET.length) : QUIET;
  });
  return marks.join("").match(new RegExp(`.{1,${MARKS_A_LINE * QUIET.length}}`, "g"));
}

const marksIn = (lines) => lines.join("").match(/../g);
const tickOf = (line) => Number.parseInt(line, 10);

/** -1 if the lists are equal. */
function firstUnequal(a, b) {
  return (a.length > b.length ? a : b).findIndex((_, index) => a[index] !== b[index]);
}
