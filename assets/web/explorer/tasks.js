// Keeps a drag from building a queue of requests, and lets what the visitor waits for go first.

/** Wraps an async task so that it never overlaps itself. Calls made while it runs collapse into one more run. */
export function oneAtATime(task) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      isRunning = false;
    }
  };
}

/** Resolves once the next frame has been painted. A hidden tab paints none, and does not wait. */
export function afterNextPaint() {
  if (document.hidden) return Promise.resolve();
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** Resolves after this long, or just before the visitor's next press takes effect. */
export function pauseUntilInput(milliseconds) {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(milliseconds);
    signal.onabort = resolve;
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, resolve, { capture: true, signal });
  });
}
