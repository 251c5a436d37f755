// Plays moves with the page's own readers, and reports all that they read. It follows their source in one function.

/** The moves that some series of taps makes. */
function reachable(routes) {
  const found = new Set();
  const choice = new Choice(routes, (move) => found.add(move), () => {});
  const explore = () => {
    for (const tap of choice.taps().filter((each) => !each.isHeld && !each.isAside)) {
      const stages = choice.stages.length;
      tap.act();
      if (choice.stages.length === stages) continue;
      explore();
      choice.back();
    }
  };
  explore();
  return [...found].sort();
}

function viewAsInPython(match, seat) {
  const { tables } = match;
  const view = viewOf(match, seat);
  const kinds = new Map(tables.things.map(({ label, kind }) => [label, kind]));
  const bare = ({ id, values, ...item }) => item;
  const lying = (kind) => [...view.places].filter(([label, items]) => kinds.get(label) === kind && (items.length || kind === "zone"));
  const contents = (kind) => Object.fromEntries(lying(kind).map(([label, items]) => [label, items.map(bare)]));
  const valueOf = ({ name, ofItems }) => {
    if (!ofItems) return view.values.get(name).has("") ? view.values.get(name).get("") : Object.fromEntries(view.values.get(name));
    const rows = [...view.places].map(([label, items]) => [label, items.filter((it) => it.values && name in it.values).map((it) => it.values[name])]);
    return Object.fromEntries(rows.filter(([, values]) => values.length));
  };
  return {
    cells: contents("cell"),
    zones: contents("zone"),
    values: Object.fromEntries(tables.variables.map((variable) => [variable.name, valueOf(variable)])),
    finished: Object.fromEntries(tables.seats.map((name, index) => [name, view.ranks[index]]).filter(([, rank]) => rank)),
    plays_again: view.again,
    misses_a_turn: view.missing,
  };
}

const machine = await loadMachine(setting);
const match = new Match(machine, seed);
const { tables } = machine;
const positions = [];
for (const { move, seat, bot } of script) {
  const { scene } = tables.looks.en;
  positions.push({
    moves: match.position.offers.map(({ text }) => text),
    tappable: match.actor ? reachable(routesOf(match, scene, viewOf(match, match.actor))) : null,
    scores: match.scores(),
    view: viewAsInPython(match, seat),
    automatic: match.over ? null : !match.actor ? match.chanceMove() : bot && (await botMove(match, bot, new AbortController().signal)),
  });
  if (move && !match.play(move)) break;
}
const histories = [0, ...tables.seats.map((_, index) => index + 1)].map((seat) =>
  match.past.flatMap(({ trace }) => eventsOf(tables, trace, seat)).map(({ id, arrivesSeen, ...event }) => event),
);
const told = Object.entries(tables.looks).map(([language, { vocabulary }]) => [language, new Narrator(vocabulary).tell(histories[1]).map(Object.values)]);
return JSON.stringify({ positions, histories, told: Object.fromEntries(told) });
