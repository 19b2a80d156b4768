// The component that keeps a lesson's edits across a reload. Session storage is private to the tab, and ends with it.

const STORAGE_KEY = "simcore-lesson-edits";

/** Streamlit calls this on each run of the page. `edits` is null until the session has some. */
export default function render({ data, setTriggerValue }) {
  if (data.edits) {
    save(data.edits);
  } else {
    const saved = load();
    if (saved) setTriggerValue("value", saved);
  }
  window.onpagehide = () => saveFieldInUse(data.keyPrefix);
}

/** Python hears of a text only when its field is left, and a reload may come before that. */
function saveFieldInUse(keyPrefix) {
  const field = document.activeElement;
  if (!field?.matches("textarea, input[type=text]:not([role=combobox])")) return;
  const classPrefix = `st-key-${keyPrefix}`;
  const widget = field.closest(`[class*="${classPrefix}"]`);
  if (!widget) return;
  const keyClass = [...widget.classList].find((name) => name.startsWith(classPrefix));
  save({ ...load(), [keyClass.slice(classPrefix.length)]: field.value });
}

function load() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  } catch {
    return null; // The browser forbids storage.
  }
}

function save(edits) {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(edits));
  } catch {
    // The browser forbids storage. The lesson works without it.
  }
}
