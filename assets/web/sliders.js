// The two sliders. Each holds its own value, and writes it out beside itself.

/** The measure's own slider. Its positions, from 1, are its `stops`: each an `n` as the URL holds it, and a `label`. */
export class TopSlider {
  #stops = [];

  constructor(input, output) {
    this.input = input;
    this.output = output;
  }

  get stops() {
    return this.#stops;
  }

  /** The handle stays on its N, or goes to the end if that is a stop no more. */
  set stops(stops) {
    const { n } = this;
    this.#stops = stops;
    this.input.min = 1;
    this.input.max = stops.length;
    this.n = n;
  }

  get n() {
    return this.#stop?.n;
  }

  set n(n) {
    const place = this.#stops.findIndex((stop) => stop.n === n);
    if (place >= 0) this.input.value = place + 1;
    else this.input.value = this.input.max;
    this.describe();
  }

  describe() {
    const { label } = this.#stop;
    this.output.textContent = label;
    this.input.setAttribute("aria-valuetext", label);
  }

  get #stop() {
    return this.#stops[this.input.valueAsNumber - 1];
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
    return this.#stepOf(this.input.value);
  }

  /** The threshold as the URL holds it: null at rest. */
  get parameter() {
    return this.parameterOf(this.input.value);
  }

  /** Any spelling of a threshold, such as 0.30, as this slider gives it to the URL: "0.3". */
  parameterOf(value) {
    if (this.#stepOf(value) === this.#stepOf(null)) return null;
    return String(Number(value));
  }

  /** Moves the handle to a value, or to its rest for null. */
  moveTo(value) {
    this.input.value = value ?? this.input.defaultValue;
  }

  /** Says how many pairs pass, where all are drawn. */
  describe({ threshold, pairs }) {
    this.output.textContent = `${threshold.labels[this.step]} · ${this.#count(threshold.pairs, pairs)}`;
  }

  /** Says how many pass in the whole selection, once its `counts` have come, and how many of those the frame has. */
  describeWindow({ threshold }, counts) {
    let count = "counting";
    if (counts) count = this.#count(counts.passing, counts.pairs);
    const drawn = threshold.pairs[this.step].toLocaleString("en");
    this.output.textContent = `${threshold.labels[this.step]} · ${count}, ${drawn} drawn`;
  }

  #count(passingAtSteps, pairs) {
    return `${passingAtSteps[this.step].toLocaleString("en")} of ${counted(pairs, "pair")}`;
  }

  // The step of a value, or of the rest for null. From -1 in steps of 0.01, the value -0.75 is step 25.
  #stepOf(value) {
    const { min, step, defaultValue } = this.input;
    const distance = Number(value ?? defaultValue) - Number(min);
    return Math.round(distance / Number(step));
  }
}

function counted(count, noun) {
  if (count === 1) return `1 ${noun}`;
  return `${count.toLocaleString("en")} ${noun}s`;
}
