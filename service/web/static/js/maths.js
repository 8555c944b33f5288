// Browsers do not break a formula across lines, so on a phone a long sum would run off the screen.

const MATHML = "http://www.w3.org/1998/Math/MathML";
const BREAK_AFTER = new Set("=≈+−×,<>≤≥→");
const SHORTEST_PIECE = 6;

/** Cut each formula into pieces that end with an operator. A line can break between them. */
export function letFormulasWrap(element) {
  for (const formula of element.querySelectorAll("math:not([display=block])")) {
    const pieces = [piece()];
    for (const part of [...formula.children]) {
      pieces.at(-1).append(part);
      const isSign = part.getAttribute("rspace") === "0";
      if (BREAK_AFTER.has(part.textContent) && !isSign && pieces.at(-1).textContent.length >= SHORTEST_PIECE) {
        part.setAttribute("form", "infix"); // or, coming last, it would lose its spacing
        pieces.push(piece());
      }
    }
    formula.replaceWith(...pieces.flatMap((each) => [each, document.createElement("wbr")]).slice(0, -1));
  }
}

const piece = () => document.createElementNS(MATHML, "math");
