// Turns the pointer's moves over the map into pointing, clicks, lassos, slides and zooms.

// A press that moves less than this many pixels is a click.
const SLACK = 5;
const ZOOM_PER_WHEEL_PIXEL = 0.004;

/** `handlers` has point, leave, click, trace, lasso, grab, slide and zoom. They are given pixels of the element. */
export function followPointer(element, handlers) {
  let press = null;

  function pixelOf(event) {
    const box = element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  element.onpointerdown = (event) => {
    if (event.button === 2 || !event.isPrimary) return;
    element.setPointerCapture(event.pointerId);
    const pixel = pixelOf(event);
    press = { corners: [pixel], isSlide: event.shiftKey || event.button === 1, hasMoved: false };
    handlers.grab(pixel);
  };

  element.onpointermove = (event) => {
    const pixel = pixelOf(event);
    if (!press) return handlers.point(pixel, event);
    const [x, y] = press.corners.at(-1);
    if (Math.hypot(pixel[0] - x, pixel[1] - y) < SLACK) return;
    press.hasMoved = true;
    press.corners.push(pixel);
    if (press.isSlide) handlers.slide(pixel);
    else handlers.trace(press.corners);
  };

  element.onpointerup = (event) => {
    if (!press) return;
    const { corners, isSlide, hasMoved } = press;
    press = null;
    handlers.leave();
    if (!hasMoved) handlers.click(pixelOf(event));
    else if (!isSlide) handlers.lasso(corners);
  };

  element.onpointercancel = () => {
    press = null;
    handlers.leave();
  };
  element.onpointerleave = handlers.leave;

  // A plain wheel scrolls the page. A pinch on a trackpad comes as a wheel with Ctrl.
  element.onwheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    handlers.zoom(Math.exp(-event.deltaY * ZOOM_PER_WHEEL_PIXEL), pixelOf(event));
  };
}
