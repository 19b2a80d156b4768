// Saves the file at an address, as a click on a link would. See ui/downloads.py.

const started = new Set();

/** Streamlit may draw one press more than once. */
export default function render({ data: { address, press } }) {
  if (started.has(press)) return;
  started.add(press);
  const link = document.createElement("a");
  link.href = address;
  link.download = "";
  link.click();
}
