// The server's first page: the shelf, the way back to a table, and the choice of a game.

import { ask, noteVisit, Refusal, visits } from "patamat/online/requests.js";
import { html } from "patamat/screen/dom.js";
import { Chooser } from "patamat/shelf/chooser.js";
import { Shelf } from "patamat/shelf/shelf.js";
import { pageData, Shell } from "patamat/shell.js";

const MOST_TABLES_SHOWN = 3;
const shelf = new Shelf(({ name }) => ask(`shelf/${encodeURIComponent(name)}/cover`));
const shell = new Shell(pageData(), { redraw, menu: () => null });
/** @type {ShelfGame[] | null} */
let games = null;
/** @type {Chooser | null} */
let chooser = null;

/** @param {() => Promise<unknown>} attempt */
async function explaining(attempt) {
  try {
    shell.notice.textContent = "";
    await attempt();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    shell.notice.textContent = shell.speaker("refusals")(error.message);
  }
}

/** @param {{table: string, device?: string}} tokens */
function goTo({ table, device }) {
  // A browser that keeps nothing is still the host, for as long as it stays on the page.
  const isKept = !device || noteVisit({ table, device });
  location.assign(`table#${table}${isKept ? "" : `/${device}`}`);
}

/** @param {Say} say */
function waysToATable(say) {
  const attributes = {
    placeholder: say("code"),
    "aria-label": say("code"),
    autocapitalize: "characters",
    required: true,
  };
  const code = html("input", { type: "text", autocomplete: "off", spellcheck: "false", maxlength: 12, ...attributes });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    void explaining(async () => goTo(await ask("join", { code: code.value })));
  };
  const when = new Intl.DateTimeFormat(shell.language, { weekday: "short", hour: "numeric", minute: "numeric" });
  const links = visits()
    .filter(({ titles }) => titles)
    .slice(0, MOST_TABLES_SHOWN)
    .map(({ table, titles, time }) =>
      html(
        "a",
        { href: `table#${table}`, class: "link" },
        `↩ ${titles?.[shell.language]}`,
        html("small", {}, when.format(time)),
      ),
    );
  return html(
    "div",
    { class: "ways" },
    html("form", { submit }, code, html("button", {}, say("join"))),
    links.length > 0 && html("div", { class: "choices", role: "group", "aria-label": say("your-tables") }, links),
  );
}

function redraw() {
  const [say, { language }] = [shell.speaker("shelf"), shell];
  const link = (/** @type {ShelfGame} */ { name }) => `#${encodeURIComponent(name)}`;
  const game = games?.find((each) => link(each) === location.hash);
  if (!game) {
    const sections = games ? shelf.sections(games, language, say, link) : html("p", {}, say("loading"));
    return shell.frame(say("title"), null, html("main", { class: "shelf" }, waysToATable(say), sections));
  }
  if (chooser?.game !== game) chooser = new Chooser(game, shell, goTo);
  chooser.draw();
  const cover = html("div");
  void shelf.draw(cover, game);
  const about = html("div", { class: "cover" }, cover, html("p", {}, game.text[language]));
  shell.frame(game.title[language], shell.shelfTool("#"), html("main", { class: "lobby" }, about, chooser.element));
  scrollTo(0, 0);
}

addEventListener("hashchange", redraw);
redraw();
await explaining(async () => (games = await ask("shelf")));
redraw();
