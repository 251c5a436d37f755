// The game that the browser keeps for a page. All the page's tabs share it, and none writes over another's moves.

import { recall, remember } from "patamat/storage.js";

export class KeptGame {
  /**
   * @param {string} key
   * @param {() => void} changedElsewhere
   */
  constructor(key, changedElsewhere) {
    this.key = key;
    /** The save as this tab last read or wrote it. */
    this.known = this.read();
    addEventListener("storage", () => this.isStale && changedElsewhere());
  }

  read() {
    return recall(`game:${this.key}`);
  }

  /** The one that the kept game replaced. */
  get earlier() {
    return recall(`earlier:${this.key}`);
  }

  get isStale() {
    return ![null, this.known].includes(this.read());
  }

  /** Makes way for another game, and keeps the present one as the earlier one. */
  setAside() {
    this.known = this.read();
    if (this.known) remember(`earlier:${this.key}`, this.known);
  }

  /**
   * Gives whether the browser could keep it.
   * @param {string} text
   */
  write(text) {
    const isKept = remember(`game:${this.key}`, text);
    if (isKept) this.known = text;
    return isKept;
  }
}
