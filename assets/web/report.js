// Brings the report to life. That of a single pair has no heatmap.

import { decodeFrame } from "./plot/cells.js";
import { Plot } from "./plot/plot.js";
import { addReadingAids, openAtBestMatch } from "./reading.js";
import { openSectionsGradually } from "./sections.js";

const figure = document.querySelector("[data-picture]");
if (figure) {
  const { axes, palette, frame, fadeBelow, selected } = JSON.parse(figure.dataset.picture);
  const plot = new Plot(figure, axes, palette);
  plot.draw({ frame: decodeFrame(frame), fadeBelow, selected });
}

addReadingAids(document.body);
openAtBestMatch(document.body);
openSectionsGradually(document.body);
