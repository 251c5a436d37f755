// The shelf that `patamat export FOLDER` writes. Each box leads to a page that plays offline.

import { capitalised, html } from "patamat/screen/dom.js";
import { Shelf } from "patamat/shelf/shelf.js";
import { pageData, Shell } from "patamat/shell.js";
import { unpack } from "patamat/unpack.js";

/** @type {ShellData & {games: ShelfGame[], covers: Record<string, string>}} */
const data = pageData();
const shelf = new Shelf((game) => unpack(data.covers[game.name]).json());
const shell = new Shell(data, { redraw, menu: () => null });

/** @param {ShelfEntry} entry */
const pageOf = ({ name }) => `${encodeURIComponent(name)}.html`;

/** @param {ShelfGame} game */
function houseRules(game) {
  const { language } = shell;
  const [say, cover] = [shell.speaker("shelf"), html("div")];
  void shelf.draw(cover, game);
  /** @type {(entry: ShelfEntry, title: string, text: string) => HTMLElement} */
  const link = (entry, title, text) =>
    html("a", { href: pageOf(entry), class: "link" }, title, html("small", {}, text));
  const links = game.house.map((rule) => link(rule, capitalised(rule.title[language]), rule.text[language]));
  const about = html("div", { class: "cover" }, cover, html("p", {}, game.text[language]));
  const form = html("div", { class: "form" }, link(game, say("as-it-comes"), ""), links);
  shell.frame(game.title[language], shell.shelfTool("#"), html("main", { class: "lobby" }, about, form));
}

function redraw() {
  const say = shell.speaker("shelf");
  const game = data.games.find(({ name }) => location.hash === `#${encodeURIComponent(name)}`);
  if (game) return houseRules(game);
  const link = (/** @type {ShelfGame} */ it) => (it.house.length ? `#${encodeURIComponent(it.name)}` : pageOf(it));
  shell.frame(
    say("title"),
    null,
    html("main", { class: "shelf" }, shelf.sections(data.games, shell.language, say, link)),
  );
}

addEventListener("hashchange", redraw);
redraw();
