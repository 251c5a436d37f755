// Asks the module what a seat sees, and puts names to the records that it answers with. They are censored already.

import { spell } from "patamat/engine/machine.js";
/** @import { Machine } from "patamat/engine/machine.js" */

/**
 * @param {Machine} machine
 * @param {string} entryPoint
 * @param {string | null} seat
 * @returns {any[]}
 */
function ask(machine, entryPoint, seat) {
  const { legend, layout, seats } = machine.tables;
  /** @type {(type: string, value: number) => unknown} */
  const named = (type, value) => {
    if (type === "number") return value;
    if (type === "truth") return value !== 0;
    if (type === "move") return spell(machine.tables, value);
    return type === "seats" ? seats.filter((_, index) => (value >> (index + 1)) & 1) : legend.names[type][value];
  };
  return Array.from({ length: machine.call(entryPoint, seats.indexOf(seat ?? "") + 1) }, (_, row) => {
    const at = layout.records + row * legend.slots;
    const [kind, fields] = legend.kinds[machine.slot(at)];
    /** @type {Record<string, unknown>} */
    const record = { event: kind };
    fields.forEach(([key, type], index) => {
      const value = machine.slot(at + 1 + index);
      if (value !== legend.absent) record[key] = value === legend.null ? null : named(type, value);
    });
    return record;
  });
}

/**
 * @param {Machine} machine
 * @param {BigInt64Array} trace of one move
 * @param {string | null} seat
 * @returns {GameEvent[]}
 */
export function eventsOf(machine, trace, seat) {
  const { layout } = machine.tables;
  machine.memory.set(trace, layout.trace);
  machine.memory[layout.trace_length] = BigInt(trace.length);
  return ask(machine, "write_events", seat);
}

/**
 * Of the position in the machine.
 * @param {Machine} machine
 * @param {string | null} seat
 * @returns {SeatView}
 */
export function viewOf(machine, seat) {
  const { variables, zones: labels } = machine.tables;
  const [status, ...records] = ask(machine, "write_view", seat);
  const seats = records.splice(0, machine.tables.seats.length);
  const bare = () => Object.create(null); // a stranger's name may well be `constructor`
  const [cells, zones, values] = [bare(), bare(), bare()];
  for (const label of labels) zones[label] = [];
  for (const [name] of variables) values[name] = bare();
  /** @type {Plain[]} */
  let members = [];
  for (const { event, at, ...record } of records) {
    if (event === "item") ((at in zones ? zones : cells)[at] ??= []).push(record);
    else if (event === "append") members.push(record.value);
    else {
      const { variable, of, value = (members = []) } = record;
      if (at) (values[variable][at] ??= []).push(value);
      else if (of) values[variable][of] = value;
      else values[variable] = value;
    }
  }
  /** @type {(rows: any[], key: string) => Record<string, any>} */
  const bySeat = (rows, key) => Object.fromEntries(rows.map((row) => [row.player, row[key] ?? null]));
  const part = (/** @type {string} */ wanted) =>
    Object.fromEntries(variables.filter(([, its]) => its === wanted).map(([name]) => [name, values[name]]));
  const placed = seats.filter((row) => "place" in row);
  return {
    seat,
    turn: status.turn,
    actor: status.over ? null : (status.actor ?? "chance"),
    scores: seats.some((row) => "score" in row) ? bySeat(seats, "score") : null,
    places: status.over ? bySeat(placed, "place") : null,
    cells,
    zones,
    dice: part("dice"),
    variables: part("variables"),
    finished: bySeat(placed, "place"),
    plays_again: seats.filter(({ again }) => again).map(({ player }) => player),
    misses_a_turn: seats.filter(({ miss }) => miss).map(({ player }) => player),
  };
}
