// Browsers do not break a formula across lines, so on a phone a long sum would run off the screen.

const MATHML = "http://www.w3.org/1998/Math/MathML";
const BREAK_AFTER = new Set("=≈+−×,<>≤≥→");
const SHORTEST_PIECE = 6;
const SHORTEST_PIECE_IN_BRACKETS = 16;

/** Cut each formula into pieces that end with an operator. A line can break between them. */
export function letFormulasWrap(element) {
  for (const formula of element.querySelectorAll(".math.inline > math")) {
    const pieces = [create("math")];
    let depth = 0;
    for (const part of [...formula.children]) {
      const [piece, symbol] = [pieces.at(-1), part.textContent];
      piece.append(part);
      depth += (symbol === "(") - (symbol === ")");
      const isSign = part.getAttribute("rspace") === "0";
      const longEnough = piece.textContent.length >= (depth ? SHORTEST_PIECE_IN_BRACKETS : SHORTEST_PIECE);
      if (BREAK_AFTER.has(symbol) && !isSign && longEnough) {
        part.setAttribute("form", "infix"); // or, coming last, it would lose its spacing
        pieces.push(create("math"));
      }
    }
    keepPunctuation(formula.parentNode.nextSibling, pieces.at(-1));
    formula.replaceWith(...pieces.flatMap((each) => [document.createElement("wbr"), each]).slice(1));
  }
}

/** Or a line could start with the full stop that follows a formula. */
function keepPunctuation(after, piece) {
  const [mark] = after?.data?.match(/^[.,;:?]/) ?? [];
  if (!mark) return;
  after.deleteData(0, 1);
  piece.appendChild(create("mtext")).append(mark);
}

const create = (tag) => document.createElementNS(MATHML, tag);
