// The pane beside the heatmap: the chosen pair's texts, its rank, and the list of the closest pairs.

import { replaceKeepingFocus } from "../focus.js";
import { openAtBestMatch } from "../reading.js";
import { oneAtATime } from "./tasks.js";

export class Reader {
  #shownPair = null;

  /** `signature()` gives a string that changes whenever the view does. */
  constructor({ ask, parts, signature }) {
    this.ask = ask;
    this.parts = parts;
    this.signature = signature;
  }

  /** Dims the rank and the list, until loadRanks has replaced them. */
  markStale() {
    this.parts.reader.classList.add("stale");
  }

  /** Fetches the pair's title and texts. If the pair is the same, its texts stay scrolled as they were. */
  loadTexts = oneAtATime(async () => {
    const answer = await this.ask("pair");
    if (!answer) return;
    const offsets = this.#panes().map((pane) => pane.scrollTop);
    this.parts.title.innerHTML = answer.title;
    this.parts.texts.innerHTML = answer.texts;
    if (answer.pair === this.#shownPair) {
      this.#panes().forEach((pane, i) => {
        if (offsets[i] > 0) pane.scrollTop = offsets[i];
      });
    } else {
      openAtBestMatch(this.parts.texts);
    }
    this.#shownPair = answer.pair;
  });

  /** Fetches the pair's rank and the closest pairs, which on a large corpus come later than the texts. */
  loadRanks = oneAtATime(async () => {
    const askedFor = this.signature();
    const answer = await this.ask("ranks");
    if (!answer) return;
    this.parts.rank.innerHTML = answer.rank;
    replaceKeepingFocus(this.parts.closest, answer.closest);
    this.parts.reader.classList.toggle("stale", askedFor !== this.signature());
  });

  #panes() {
    return [...this.parts.texts.querySelectorAll(".scroll")];
  }
}
