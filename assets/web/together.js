// Two aligned texts scroll together: while a passage is in sight in one, its counterpart stands level with it.

import { openSections } from "./sections.js";

const PANE = ".aligned .scroll";

/** Follows whichever text the visitor is scrolling, in any markup that `root` holds, now or later. */
export function scrollTogether(root) {
  // A script's scrolling must move nothing else, so only the pane that the visitor last worked on leads.
  let leader = null;
  const lead = (event) => (leader = event.target.closest(PANE));
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    root.addEventListener(type, lead, { capture: true, passive: true });
  }
  root.addEventListener("passage", () => (leader = null));

  function onScroll(event) {
    if (event.target !== leader) return;
    const scope = leader.closest(".reading");
    if (scope.querySelector("[data-together]")?.checked) follow(scope, leader);
  }
  root.addEventListener("scroll", onScroll, { capture: true, passive: true });
}

function follow(scope, leader) {
  const name = passageInSight(leader, scope.dataset.at);
  if (!name) return;
  const follower = [...scope.querySelectorAll(PANE)].find((pane) => pane !== leader);
  openSections(scope);
  if (name !== scope.dataset.at) scope.dispatchEvent(new CustomEvent("reached", { detail: name, bubbles: true }));

  // One may be longer than the other, so the two are levelled at the same share of the way through.
  const led = extent(leader, name);
  const following = extent(follower, name);
  const middle = leader.clientHeight / 2;
  const share = Math.min(Math.max((middle - led.top) / led.height, 0), 1);
  follower.scrollTop += following.top + share * following.height - (led.top + share * led.height);
}

// The passage that is nearest to the pane's middle, of those in sight. Of several as near, the current one stays.
function passageInSight(pane, current) {
  const box = pane.getBoundingClientRect();
  const middle = (box.top + box.bottom) / 2;
  const distanceOf = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return Math.max(top - middle, middle - bottom, 0);
  };
  const sections = [...pane.querySelectorAll(".section")].filter((section) => distanceOf(section) < box.height / 2);

  let nearest = { names: [], distance: box.height / 2 };
  for (const span of sections.flatMap((section) => [...section.querySelectorAll("[data-p]")])) {
    const names = span.dataset.p.split(" ");
    const distance = distanceOf(span);
    const isAsNear = distance === nearest.distance && names.includes(current);
    if (distance < nearest.distance || isAsNear) nearest = { names, distance };
  }
  if (nearest.names.includes(current)) return current;
  return nearest.names[0];
}

// A passage's top, from the top of its pane, and its height.
function extent(pane, name) {
  const spans = pane.querySelectorAll(`[data-p~="${name}"]`);
  const { top } = spans[0].getBoundingClientRect();
  const { bottom } = spans[spans.length - 1].getBoundingClientRect();
  return { top: top - pane.getBoundingClientRect().top, height: bottom - top };
}
