// Talks to Python: asks the routes of ui/answers.py, and keeps the URL in step with the visitor's moves.

import { navigate } from "../component.js";

const NO_ANSWER = "The server does not answer. Reload the page once it is running.";

export class Connection {
  // The signatures of the states that Python has been told of, oldest first. It sends each one back.
  #told = [];
  #isClosed = false;

  /** `fixedQuery` is the part of the URL that holds still; `parameters()` gives the part that moves. */
  constructor({ root, errorLine, fixedQuery, parameters }) {
    this.root = root;
    this.errorLine = errorLine;
    this.fixedQuery = fixedQuery;
    this.parameters = parameters;
  }

  /** Drops the answers that are still on their way. */
  close() {
    this.#isClosed = true;
  }

  /** A route's answer about the present view. On a failure it shows why, and gives null. */
  async ask(route, extra) {
    try {
      const response = await fetch(`_simcore/${route}?${this.#query(extra)}`);
      const answer = await response.json();
      this.errorLine.textContent = answer.error ?? "";
      if (!response.ok || this.#isClosed) return null;
      return answer;
    } catch {
      this.errorLine.textContent = NO_ANSWER;
      return null;
    }
  }

  /** Tells Python of the present view, unless it knows. Python updates the URL and the page's other links. */
  tell(signature, extra) {
    if (!extra && signature === this.#told.at(-1)) return;
    this.#told.push(signature);
    navigate(this.root, `./?${this.#query(extra)}`);
  }

  /** Notes a state from Python. True if it is news; false if it echoes a move that the visitor may have left behind. */
  hear(signature) {
    const echo = this.#told.indexOf(signature);
    if (echo >= 0) {
      this.#told = this.#told.slice(echo);
      return false;
    }
    this.#told = [signature];
    return true;
  }

  #query(extra) {
    const query = new URLSearchParams(this.fixedQuery);
    for (const [name, value] of Object.entries({ ...this.parameters(), ...extra })) {
      if (value !== null) query.set(name, value);
    }
    return query;
  }
}
