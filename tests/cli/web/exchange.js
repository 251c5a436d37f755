// Sends each request after the message of the same index, and gives all that the offline engine says.
async ({ setting, seed, players, script, phrases }) => {
  const names = "engine/machine engine/referee engine/device screen/choice screen/routes screen/tabletop screen/narration screen/phrases unpack";
  const modules = await Promise.all(names.split(" ").map((name) => import(`patamat/${name}.js`)));
  const { loadMachine, Referee, Device, Choice, routesOf, laidOut, Narrator, speaker, lookOf } = Object.assign({}, ...modules);
  const look = await lookOf(setting, "en");

  /** The moves that some series of taps makes. */
  function reachable({ prompt, view }) {
    const found = new Set();
    const choice = new Choice(routesOf(prompt.choices, look, laidOut(view, look)), (move) => found.add(move), () => {});
    const built = new Map(); // members picked in another order lead to the same
    const explore = () => {
      const { routes, picked } = choice.stage;
      const [seen, key] = [built.get(routes) ?? new Set(), String(picked.map(({ word }) => word).sort())];
      if (seen.has(key)) return;
      built.set(routes, seen.add(key));
      for (const tap of choice.taps().filter((each) => !each.isHeld && !each.isAside)) {
        const stages = choice.stages.length;
        tap.act();
        if (choice.stages.length === stages) continue;
        explore();
        choice.back();
      }
    };
    explore();
    return [...found];
  }

  const device = new Device(new Referee(await loadMachine(setting), seed, players), () => {});
  const messages = [];
  for await (const message of device.messages()) {
    const request = script[messages.push(message) - 1];
    if (messages.length === script.length) break;
    if (request) device.send(request);
  }
  const told = {};
  for (const [language, section] of Object.entries(phrases)) {
    const narrator = new Narrator((await lookOf(setting, language)).vocabulary, speaker(language, section));
    told[language] = narrator.tell(messages.flatMap(({ events }) => events ?? [])).map(Object.values);
  }
  return JSON.stringify({ messages, told, tappable: messages.filter((it) => it.prompt?.choices).map(reachable) });
};
