// The pane beside the heatmap: the chosen pair's texts, its rank, and the list of the closest pairs.

import { replaceKeepingFocus } from "../focus.js";
import { openAtBestMatch } from "../reading.js";
import { openSections } from "../sections.js";
import { oneAtATime } from "./tasks.js";

export class Reader {
  #countsAtN = new Map();
  // How long the list is asked to be, and how long after "Show more". Null leaves it to Python.
  #listed = null;
  #longer = null;

  /** `state()` gives the explorer's. `arrived()` is called when there are new `counts`. */
  constructor({ ask, parts, state, arrived }) {
    this.ask = ask;
    this.parts = parts;
    this.state = state;
    this.arrived = arrived;
    parts.more.onclick = () => {
      this.#listed = this.#longer;
      this.loadRanks();
    };
  }

  /** Where the heatmap is a window: the whole selection's `pairs`, and how many are `passing` each threshold. */
  get counts() {
    return this.#countsAtN.get(this.state().n);
  }

  /** Dims the rank and the list, until loadRanks has replaced them. */
  markStale() {
    this.parts.reader.classList.add("stale");
  }

  /** Fetches the pair's title and texts. If the pair is the same, its texts stay scrolled as they were. */
  loadTexts = oneAtATime(async () => {
    const answer = await this.ask("pair");
    if (!answer) return;
    const { title, texts } = this.parts;
    const offsets = this.#panes().map((pane) => pane.scrollTop);
    title.innerHTML = answer.title;
    texts.innerHTML = answer.texts;
    openSections(texts);
    if (answer.pair === texts.dataset.pair && offsets.some((offset) => offset > 0)) {
      this.#panes().forEach((pane, i) => {
        if (offsets[i] > 0) pane.scrollTop = offsets[i];
      });
    } else {
      openAtBestMatch(this.parts.texts);
    }
    texts.dataset.pair = answer.pair;
  });

  /** Fetches the pair's rank and the closest pairs, which on a large corpus come later than the texts. */
  loadRanks = oneAtATime(async () => {
    const asked = this.state();
    const answer = await this.ask("ranks", { listed: this.#listed });
    if (!answer) return;
    const { rank, closest, more, reader } = this.parts;
    rank.innerHTML = answer.rank;
    replaceKeepingFocus(closest, answer.closest);
    this.#longer = answer.longer;
    more.hidden = !answer.longer;

    const present = this.state();
    const isStale = ["a", "b", "n"].some((name) => asked[name] !== present[name]);
    reader.classList.toggle("stale", isStale);
    if (answer.counts) {
      this.#countsAtN.set(asked.n, answer.counts);
      this.arrived();
    }
  });

  #panes() {
    return [...this.parts.texts.querySelectorAll(".scroll")];
  }
}
