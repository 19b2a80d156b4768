// Brings the report to life.

import { decodeFrame } from "./plot/cells.js";
import { Plot } from "./plot/plot.js";
import { addReadingAids, openAtBestMatch } from "./reading.js";
import { openSectionsGradually } from "./sections.js";

const figure = document.querySelector("[data-picture]");
const { axes, palette, frame } = JSON.parse(figure.dataset.picture);
const plot = new Plot(figure, axes, palette);
plot.draw({ frame: decodeFrame(frame) });

addReadingAids(document.body);
openAtBestMatch(document.body);
openSectionsGradually(document.body);
