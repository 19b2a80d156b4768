// Keeps an open page true to the server: after a restart, and after another tab has changed or deleted its project.
//
// The masthead, which ui/shell.py makes, says what the page was drawn for.

const STALE = 409;
const CONNECTION = "data-test-connection-state";

// Runs the page again. It is set once the masthead is there.
let redraw = null;

/** Call this whenever markup has been put into `root`. `runAgain` asks Python for the same view again. */
export function watchMasthead(root, runAgain) {
  const masthead = root.querySelector(".masthead");
  if (!masthead) return;
  completeAddress(masthead.dataset);
  if (!redraw) {
    redrawOnReconnecting();
    document.addEventListener("visibilitychange", checkRevision);
  }
  redraw = runAgain;
}

/** Call this with each response of a route. If it says that the project has changed, the page is drawn again. */
export function redrawIfStale(response) {
  if (response.status === STALE) redraw?.();
}

// A short link leaves the corpus or its settings to the server. The address bar gets the link that names them, and
// Streamlit could only add that to the history, from which Back would never get out.
function completeAddress({ asked, completed }) {
  const isAsAsked = new URLSearchParams(location.search).toString() === new URLSearchParams(asked).toString();
  if (completed && isAsAsked) history.replaceState(history.state, "", `?${completed}`);
}

// Streamlit connects to a restarted server without running the page, whose buttons that server has never heard of.
function redrawOnReconnecting() {
  const app = document.querySelector('[data-testid="stApp"]');
  const observer = new MutationObserver(() => {
    if (app.getAttribute(CONNECTION) === "CONNECTED") redraw();
  });
  observer.observe(app, { attributeFilter: [CONNECTION] });
}

function checkRevision() {
  const drawnFor = document.querySelector(".masthead")?.dataset.revision;
  if (document.hidden || !drawnFor) return;
  // If the server is away, the page says so already.
  fetch(`_simcore/revision?${drawnFor}`).then(redrawIfStale, () => {});
}
