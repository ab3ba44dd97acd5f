// Sizing a pane's content to its pane, as large as will fit.

const TELEVISION = matchMedia("(min-width: 56rem)");
// Zooms, on a screen of 1920 × 1080.
const LARGEST = 3.4;
const READABLE = 1.8;
const SMALLEST = 0.3;

const screenScale = () => Math.min(innerWidth / 1920, innerHeight / 1080);

function fits(pane, zoom) {
  const content = pane.firstElementChild;
  pane.style.setProperty("--zoom", zoom * screenScale());
  const cut = (element) => element.scrollWidth > element.clientWidth + 1;
  return (
    content.offsetHeight * zoom * screenScale() <= pane.clientHeight &&
    !cut(content) &&
    // A name is cut short only where the whole of it would make everything too small.
    (zoom <= READABLE || ![...content.querySelectorAll(".name bdi")].some(cut))
  );
}

function zoomToFit(pane) {
  let [low, high] = [fits(pane, READABLE) ? READABLE : SMALLEST, LARGEST];
  while (high - low > 0.03) {
    const middle = (low + high) / 2;
    if (fits(pane, middle)) low = middle;
    else high = middle;
  }
  fits(pane, 0.98 * low); // widths are measured in whole pixels, and drawn in fractions
  return low;
}

/** Everyone is shown, in the number of columns that lets them be largest. */
export function fitScores(pane) {
  if (!TELEVISION.matches) return pane.style.removeProperty("--across");
  const zoomIn = (columns) => (pane.style.setProperty("--across", columns), zoomToFit(pane));
  const most = Math.min(6, pane.querySelectorAll(".player").length);
  const zooms = Array.from({ length: most }, (_, at) => zoomIn(at + 1));
  zoomIn(most ? zooms.indexOf(Math.max(...zooms)) + 1 : 1);
}

/** The `spare` elements are dropped, in order, until the rest can be read across a room. */
export function fitStage(pane, spare) {
  if (!TELEVISION.matches) return;
  for (const element of spare) {
    if (fits(pane, READABLE)) break;
    element.remove();
  }
  zoomToFit(pane);
}
