// Talks to Python: asks the routes of ui/answers.py, and keeps the URL in step with the visitor's moves.
//
// A state is the part of the URL that moves: { a, b, n, min, zoom }, each a text or null.

import { changeView } from "../component.js";
import { redrawIfStale } from "../freshness.js";

const NO_ANSWER = "The server does not answer. The page will go on once it is running.";

export class Routes {
  #isClosed = false;

  /** `fixedQuery` is the part of the URL that holds still, and `state()` gives the rest. */
  constructor({ errorLine, fixedQuery, state }) {
    this.errorLine = errorLine;
    this.fixedQuery = fixedQuery;
    this.state = state;
  }

  /** Drops the answers that are still on their way. */
  close() {
    this.#isClosed = true;
  }

  /** A route's answer about the present view. On a failure it shows why, and gives null. */
  async ask(route, extra) {
    try {
      const query = withParameters(this.fixedQuery, { ...this.state(), ...extra });
      const response = await fetch(`_simcore/${route}?${query}`);
      const answer = await response.json();
      if (this.#isClosed) return null;
      redrawIfStale(response);
      this.errorLine.textContent = answer.error ?? "";
      if (!response.ok) return null;
      return answer;
    } catch {
      this.errorLine.textContent = NO_ANSWER;
      return null;
    }
  }
}

export class Address {
  // The last state that Python sent, and then those that it has been told of since. It sends each one back.
  #told = [];

  constructor(root) {
    this.root = root;
  }

  /** Tells Python what has changed, with any `extra` parameters. It updates the URL and the page's other links. */
  tell(state, extra) {
    if (!extra && isSame(state, this.#told.at(-1))) return;
    const changes = {};
    for (const [name, value] of Object.entries(state)) {
      if (this.#told.some((earlier) => earlier[name] !== value)) changes[name] = value;
    }
    this.#told.push(state);
    changeView(this.root, { ...changes, ...extra });
  }

  /** Notes a state from Python. True if it is news; false if it echoes a move that the visitor may have left behind. */
  hear(state) {
    const echo = this.#told.findIndex((told) => isSame(told, state));
    if (echo >= 0) {
      this.#told = this.#told.slice(echo);
      return false;
    }
    this.#told = [state];
    return true;
  }

  /** After Back or Forward, an earlier state is news again. */
  expectNoEcho() {
    this.#told = this.#told.slice(-1);
  }
}

/** A query with these parameters set. Null removes one. */
export function withParameters(query, parameters) {
  const changed = new URLSearchParams(query);
  for (const [name, value] of Object.entries(parameters)) {
    if (value === null) changed.delete(name);
    else changed.set(name, value);
  }
  return changed;
}

function isSame(first, second) {
  return Object.keys(first).every((name) => first[name] === second[name]);
}
