// The pane beside the heatmap: the chosen pair's texts, its rank, and the list of the closest pairs.

import { replaceKeepingFocus } from "../focus.js";
import { openAtBestMatch } from "../reading.js";
import { openSections } from "../sections.js";
import { oneAtATime } from "./tasks.js";

const MS_BETWEEN_TEXTS = 150;
const MS_OF_REST = 80;
// In characters. Two sonnets have less, with every word marked.
const LONGEST_LIVE_MARKUP = 20_000;

export class Reader {
  #areTextsShort = true;
  #lastInDrag = 0;
  #untilRest = null;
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

  /** Follows a step of a drag. Setting long texts takes several frames, so they wait until the handle rests. */
  followDrag(hasLiveRanks) {
    const load = () => {
      this.#lastInDrag = performance.now();
      this.loadTexts();
      if (hasLiveRanks) this.loadRanks();
    };
    this.markStale();
    clearTimeout(this.#untilRest);
    const isDue = performance.now() - this.#lastInDrag > MS_BETWEEN_TEXTS;
    if (isDue && this.#areTextsShort) load();
    else this.#untilRest = setTimeout(load, MS_OF_REST);
  }

  /** Fetches the pair's title and texts. A new pair may come rough at first, so that it comes at once. */
  loadTexts = oneAtATime(async () => {
    const { a, b } = this.state();
    let rough = null;
    if (this.parts.texts.dataset.pair !== `${a}\n${b}`) rough = 1;
    const answer = await this.ask("pair", { rough });
    if (!answer) return;
    this.#show(answer);
    if (answer.isRough) this.#refineTexts();
  });

  #refineTexts = oneAtATime(async () => {
    const asked = this.state();
    const answer = await this.ask("pair");
    if (answer && !this.#hasMovedFrom(asked)) this.#show(answer);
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

    reader.classList.toggle("stale", this.#hasMovedFrom(asked));
    if (answer.counts) {
      this.#countsAtN.set(asked.n, answer.counts);
      this.arrived();
    }
  });

  // If the pair is the same, its texts stay scrolled as they were.
  #show(answer) {
    const { title, texts } = this.parts;
    const offsets = this.#panes().map((pane) => pane.scrollTop);
    title.innerHTML = answer.title;
    texts.innerHTML = answer.texts;
    texts.ariaBusy = answer.isRough;
    this.#areTextsShort = answer.texts.length <= LONGEST_LIVE_MARKUP;
    openSections(texts);
    if (answer.pair === texts.dataset.pair && offsets.some((offset) => offset > 0)) {
      this.#panes().forEach((pane, i) => {
        if (offsets[i] > 0) pane.scrollTop = offsets[i];
      });
    } else {
      openAtBestMatch(texts);
    }
    texts.dataset.pair = answer.pair;
  }

  #hasMovedFrom(asked) {
    const present = this.state();
    return ["a", "b", "n"].some((name) => asked[name] !== present[name]);
  }

  #panes() {
    return [...this.parts.texts.querySelectorAll(".scroll")];
  }
}
