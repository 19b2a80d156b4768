// A field that finds a document as the visitor types. The `documents` route of ui/picker.py does the matching.
//
// It is ARIA's combobox: the focus stays in the field, and aria-activedescendant names the option that Enter picks.

const KEY_STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };
const LONGEST_TYPED = 200;
const SCREEN_MARGIN = 8;
const NO_ANSWER = "The server does not answer.";

let pickerCount = 0;

export class Picker {
  #chosen = { id: "", name: "" };
  #choices = [];
  #active = -1;
  // What to look up, or null while the list is closed.
  #typed = null;
  // The look-up that is under way, if any.
  #loading = null;

  /**
   * Fills `element`. `query()` gives the view's URL parameters, which say what corpus to search.
   * `onPick(id)` is called with the visitor's choice.
   */
  constructor(element, { label, query, onPick }) {
    this.query = query;
    this.onPick = onPick;
    const listId = `sc-picker-${++pickerCount}`;
    this.field = make("input", {
      type: "text",
      role: "combobox",
      dir: "auto",
      autocomplete: "off",
      spellcheck: "false",
      maxlength: LONGEST_TYPED,
      "aria-label": label,
      "aria-autocomplete": "list",
      "aria-controls": listId,
      "aria-expanded": "false",
    });
    this.list = make("ul", { id: listId, role: "listbox", tabindex: "-1", "aria-label": label });
    this.summary = make("p", { role: "status", class: "note" });
    this.menu = make("div", { class: "picker-menu", hidden: "" }, this.list, this.summary);
    element.classList.add("picker");
    element.replaceChildren(this.field, this.menu);
    this.#listen();
  }

  /** Shows which document is chosen, without disturbing a visitor who is typing. */
  show(id, name = id) {
    this.#chosen = { id, name };
    this.field.title = id;
    if (this.#typed === null) this.#showChosen();
  }

  #listen() {
    this.field.addEventListener("focus", () => this.field.select());
    this.field.addEventListener("click", () => this.#open());
    this.field.addEventListener("input", () => this.#lookUp(this.field.value));
    this.field.addEventListener("keydown", (event) => this.#press(event));
    this.field.addEventListener("blur", () => this.#close());
    // A press in the menu must leave the focus in the field, or the menu would close before the click.
    this.menu.addEventListener("mousedown", (event) => event.preventDefault());
    this.list.addEventListener("click", (event) => {
      this.#pick([...this.list.children].indexOf(event.target.closest("li")));
    });
  }

  async #press(event) {
    if (event.isComposing) return;
    const step = KEY_STEPS[event.key];
    if (step) {
      event.preventDefault();
      if (this.#typed === null) this.#open();
      else this.#activate(this.#active + step);
    } else if (event.key === "Escape") {
      this.#close();
    } else if (event.key === "Enter") {
      await this.#loading; // A quick typist means the best fit for all that was typed.
      this.#pick(this.#active);
    }
  }

  #open() {
    if (this.#typed !== null) return;
    this.field.select();
    this.#lookUp("");
  }

  #close() {
    this.#typed = null;
    this.#choices = [];
    this.list.replaceChildren();
    this.summary.textContent = "";
    this.menu.hidden = true;
    this.field.setAttribute("aria-expanded", "false");
    this.field.removeAttribute("aria-activedescendant");
    this.#showChosen();
  }

  #showChosen() {
    this.field.value = this.#chosen.name;
    if (document.activeElement === this.field) this.field.select();
  }

  #pick(place) {
    const choice = this.#choices[place];
    if (!choice) return;
    this.#chosen = choice;
    this.#close();
    this.onPick(choice.id);
  }

  #lookUp(typed) {
    this.#typed = typed;
    this.#loading ??= this.#load().finally(() => (this.#loading = null));
  }

  // One question at a time. What is typed meanwhile is asked next, and only the answer to the latest is shown.
  async #load() {
    while (this.#typed !== null) {
      const asked = this.#typed;
      const answer = await this.#ask(asked);
      if (asked === this.#typed) return this.#fill(answer);
    }
  }

  async #ask(typed) {
    const query = new URLSearchParams(this.query());
    query.set("typed", typed);
    query.set("chosen", this.#chosen.id);
    try {
      const response = await fetch(`_simcore/documents?${query}`);
      return await response.json();
    } catch {
      return { error: NO_ANSWER };
    }
  }

  #fill({ choices = [], summary, error }) {
    this.#choices = choices;
    this.list.replaceChildren(...choices.map((choice, place) => option(choice, `${this.list.id}-${place}`)));
    this.menu.hidden = false;
    this.summary.textContent = error ?? summary;
    this.field.setAttribute("aria-expanded", "true");
    this.#keepOnScreen();

    let place = 0;
    if (!this.#typed.trim()) place = choices.findIndex((choice) => choice.id === this.#chosen.id);
    this.#activate(place, "center");
  }

  #activate(place, block = "nearest") {
    this.list.children[this.#active]?.setAttribute("aria-selected", "false");
    this.field.removeAttribute("aria-activedescendant");
    this.#active = Math.max(0, Math.min(place, this.#choices.length - 1));
    const active = this.list.children[this.#active];
    if (!active) return;
    active.setAttribute("aria-selected", "true");
    this.field.setAttribute("aria-activedescendant", active.id);
    if (block === "center") this.list.scrollTop = active.offsetTop - this.list.clientHeight / 2;
    else active.scrollIntoView({ block });
  }

  // The menu opens on the side of the field that has more room, and moves left if it would pass the screen's edge.
  #keepOnScreen() {
    const field = this.field.getBoundingClientRect();
    const roomBelow = innerHeight - field.bottom;
    this.menu.classList.toggle("upward", field.top > roomBelow);
    const overhang = field.left + this.menu.offsetWidth + SCREEN_MARGIN - innerWidth;
    this.menu.style.left = `${-Math.max(overhang, 0)}px`;
  }
}

function option({ name, about }, id) {
  const attributes = { id, role: "option", "aria-selected": "false" };
  return make("li", attributes, make("b", { dir: "auto" }, name), " ", make("span", { dir: "auto" }, about));
}

function make(name, attributes, ...children) {
  const element = document.createElement(name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  element.append(...children);
  return element;
}
