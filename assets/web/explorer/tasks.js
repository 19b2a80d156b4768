// Keeps a drag from building a queue of requests.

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
