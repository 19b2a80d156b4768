// The component that shows markup which Python made.

import { changeView, mount } from "./component.js";
import { replaceKeepingFocus } from "./focus.js";
import { watchMasthead } from "./freshness.js";
import { openAtBestMatch } from "./reading.js";
import { offerAsResult } from "./scrolling.js";
import { openSectionsGradually } from "./sections.js";

const shownMarkup = new WeakMap();
const subjects = new WeakMap();

/** Streamlit calls this on each run of the page. */
export default function render(component) {
  const root = mount(component);
  const { html, subject } = component.data;
  if (shownMarkup.get(root) === html) return;
  shownMarkup.set(root, html);
  replaceKeepingFocus(root, html);
  watchMasthead(root, () => changeView(root, {}));
  openAtBestMatch(root);
  openSectionsGradually(root);

  const earlierSubject = subjects.get(root);
  subjects.set(root, subject);
  if (earlierSubject && subject !== earlierSubject) offerAsResult(root);
}
