import { OPS, Util } from "unpdf/pdfjs";
import type { Font, FontGlyph } from "./fonts.js";

/** A drawn character, in points from the top left of the page as it is shown. */
export interface Glyph {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  /** The direction of writing, in whole degrees clockwise. */
  angle: number;
  followsSpace: boolean;
  isDoubtful: boolean;
}

type Matrix = number[];
const IDENTITY = [1, 0, 0, 1, 0, 0];

const startingState = (transform: Matrix) => ({
  transform,
  text: IDENTITY,
  line: IDENTITY,
  font: undefined as Font | undefined,
  size: 0,
  charSpacing: 0,
  wordSpacing: 0,
  stretch: 1,
  leading: 0,
  rise: 0,
});

const moved = (matrix: Matrix, x: number, y: number): Matrix => Util.transform(matrix, [1, 0, 0, 1, x, y]);

/** Works out where each character lands, by section 9.4 of the PDF standard. */
export class Typesetter {
  readonly glyphs: Glyph[] = [];
  hasBrokenFont = false;
  hasHiddenText = false;
  #state: ReturnType<typeof startingState>;
  readonly #saved: ReturnType<typeof startingState>[] = [];
  /** For each open stretch of marked content, whether it shows. */
  readonly #marks: boolean[] = [];
  #followsSpace = false;
  readonly #fonts: Map<string, Font>;
  readonly #isVisible: (layer: unknown) => boolean;

  constructor(transform: Matrix, fonts: Map<string, Font>, isVisible: (layer: unknown) => boolean) {
    this.#state = startingState(transform);
    this.#fonts = fonts;
    this.#isVisible = isVisible;
  }

  // biome-ignore lint/suspicious/noExplicitAny: each operator has arguments of its own, which PDF.js does not type
  follow(operator: number, args: any): void {
    const state = this.#state;
    switch (operator) {
      case OPS.save:
      case OPS.paintFormXObjectBegin:
        this.#saved.push({ ...state });
        if (args?.[0]) state.transform = Util.transform(state.transform, args[0]);
        break;
      case OPS.restore:
      case OPS.paintFormXObjectEnd:
        this.#state = this.#saved.pop() ?? state;
        break;
      case OPS.transform:
        state.transform = Util.transform(state.transform, args);
        break;
      case OPS.beginText:
      case OPS.setTextMatrix:
        state.text = state.line = args?.[0] ?? IDENTITY;
        break;
      case OPS.setLeadingMoveText:
        state.leading = -args[1];
        state.text = state.line = moved(state.line, args[0], args[1]);
        break;
      case OPS.moveText:
        state.text = state.line = moved(state.line, args[0], args[1]);
        break;
      case OPS.nextLine:
        state.text = state.line = moved(state.line, 0, -state.leading);
        break;
      case OPS.setFont:
        state.font = this.#fonts.get(args[0]);
        state.size = args[1];
        break;
      case OPS.setGState:
        for (const [key, value] of args[0]) if (key === "Font") this.follow(OPS.setFont, value);
        break;
      case OPS.setCharSpacing:
        state.charSpacing = args[0];
        break;
      case OPS.setWordSpacing:
        state.wordSpacing = args[0];
        break;
      case OPS.setHScale:
        state.stretch = args[0] / 100;
        break;
      case OPS.setLeading:
        state.leading = args[0];
        break;
      case OPS.setTextRise:
        state.rise = args[0];
        break;
      case OPS.beginMarkedContent:
      case OPS.beginMarkedContentProps:
        this.#marks.push(args[0] !== "OC" || this.#isVisible(args[1]));
        break;
      case OPS.endMarkedContent:
        this.#marks.pop();
        break;
      case OPS.showText:
        if (state.font) this.#show(args[0], state.font);
        else this.hasBrokenFont = true;
    }
  }

  /** A number among the glyphs moves the pen back, in thousandths of the size. */
  #show(items: (FontGlyph | number)[], font: Font): void {
    const { transform, text, size, stretch, rise, charSpacing, wordSpacing } = this.#state;
    const [a, b, c, d, left, top] = moved(Util.transform(transform, text), 0, rise);
    const [dx, dy] = font.isVertical ? [-c, -d] : [a * stretch, b * stretch];
    const sign = Math.sign(size);
    const angle = (Math.round((Math.atan2(dy * sign, dx * sign) * 180) / Math.PI) + 360) % 360;
    const height = Math.abs((size * font.em * (a * d - b * c)) / Math.hypot(a, b));
    const forward = font.isVertical ? -1 : 1;
    const isShown = !this.#marks.includes(false);
    let pen = 0;
    for (const item of items) {
      if (typeof item === "number") {
        pen -= (forward * item * size) / 1000;
        continue;
      }
      const advance = (font.isVertical ? -(item.vmetric?.[0] ?? -1000) : item.width) * font.scale * size;
      const decoded = font.decode(item);
      if (decoded.text === " ") this.#followsSpace = true;
      else if (!isShown) this.hasHiddenText = true;
      else if (height > 0) {
        this.glyphs.push({
          text: decoded.text,
          x: left + pen * dx,
          y: top + pen * dy,
          width: Math.abs(advance) * Math.hypot(dx, dy),
          size: height,
          angle,
          followsSpace: this.#followsSpace,
          isDoubtful: decoded.isDoubtful,
        });
        this.#followsSpace = false;
      }
      pen += advance + forward * (charSpacing + (item.isSpace ? wordSpacing : 0));
    }
    this.#state.text = font.isVertical ? moved(text, 0, -pen) : moved(text, pen * stretch, 0);
  }
}
