// Guards for the Corpus page: a button that saves takes one click at a time, and unsaved work outlasts a slip.
//
// The listeners stay when the visitor goes to another page, where ui/editing/reminders.py marks files that wait.

const SAVING_BUTTON = '[class*="st-key-once-"] button';
const STATE = "data-test-script-state";

const app = document.querySelector('[data-testid="stApp"]');
let isSaving = false;

// A second click would be sent with the address from before the first, and would lead back there.
addEventListener("click", letOneClickThrough, { capture: true });
new MutationObserver(() => {
  if (app.getAttribute(STATE) === "notRunning") isSaving = false;
}).observe(app, { attributeFilter: [STATE] });

addEventListener("input", ({ target }) => (target.dataset.typed = "yes"), { capture: true });
addEventListener("beforeunload", (event) => {
  if (hasUnsavedWork()) event.preventDefault();
});

function letOneClickThrough(event) {
  if (!event.target.closest(SAVING_BUTTON)) return;
  if (isSaving || event.detail > 1) event.stopPropagation();
  else isSaving = true;
}

function hasUnsavedWork() {
  // Python hears of typing only when the field is left.
  const fields = document.querySelectorAll('[class*="st-key-unsaved-"] textarea[data-typed]');
  return document.querySelector("[data-unsaved]") !== null || [...fields].some((field) => field.value.trim());
}

/** There is nothing to draw. */
export default function render() {}
