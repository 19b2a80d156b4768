// The two sliders. Each holds its own value, and writes it out beside itself.

/** The measure's own slider. Its positions, from 1, are the `stops`, and `stopNames` has the wording of each. */
export class TopSlider {
  constructor(input, output, { stops, stopNames }) {
    this.input = input;
    this.output = output;
    this.stops = stops;
    this.stopNames = stopNames;
  }

  get n() {
    return this.stops[this.input.valueAsNumber - 1];
  }

  set n(stop) {
    this.input.value = this.stops.indexOf(stop) + 1;
  }

  get takesAll() {
    return this.n === this.stops.at(-1);
  }

  /** N as the URL holds it. */
  get parameter() {
    if (this.takesAll) return "all";
    return this.n;
  }

  /** N as a saved image's caption gives it. */
  get caption() {
    return this.stopNames[this.input.valueAsNumber - 1].phrase;
  }

  describe() {
    const { label } = this.stopNames[this.input.valueAsNumber - 1];
    this.output.textContent = label;
    this.input.setAttribute("aria-valuetext", label);
  }
}

/**
 * The slider that fades the less alike pairs. Its markup gives its min, max and step, and as its value the
 * position at which it rests, fading nothing. What each step means comes from the frame.
 */
export class ThresholdSlider {
  constructor(input, output) {
    this.input = input;
    this.output = output;
  }

  /** The step that the handle is on. */
  get step() {
    return this.stepOf(this.input.value);
  }

  /** The step of a value, or of the rest for null. From -1 in steps of 0.01, the value -0.75 is step 25. */
  stepOf(value) {
    const { min, step, defaultValue } = this.input;
    const distance = Number(value ?? defaultValue) - Number(min);
    return Math.round(distance / Number(step));
  }

  /** Moves the handle to a value, or to its rest for null. */
  moveTo(value) {
    this.input.value = value ?? this.input.defaultValue;
  }

  /** The threshold as the URL holds it: null at rest. */
  get parameter() {
    if (this.step === this.stepOf(null)) return null;
    return this.input.value;
  }

  /** The threshold as a saved image's caption gives it: null at rest. */
  caption({ threshold }) {
    if (this.parameter === null) return null;
    return `${threshold.phrase} ${threshold.labels[this.step]}`;
  }

  describe({ threshold, pairs }) {
    const label = threshold.labels[this.step];
    const kept = threshold.pairs[this.step].toLocaleString("en");
    this.output.textContent = `${label} · ${kept} of ${counted(pairs, "pair")}`;
  }
}

function counted(count, noun) {
  if (count === 1) return `1 ${noun}`;
  return `${count.toLocaleString("en")} ${noun}s`;
}
