/** The light values of the stylesheet's tokens, for an SVG that leaves the page. */
export const LIGHT: Record<string, string> = {
  ink: "#1b2330",
  muted: "#566173",
  line: "#d9dee6",
  paper: "#ffffff",
  accent: "#1f5fbf",
  second: "#b85c00",
  third: "#00805f",
  fourth: "#9c4f96",
};

export const colour = (token: string) => `var(--${token})`;
export const INK = colour("ink");
export const MUTED = colour("muted");
export const LINE = colour("line");
export const PAPER = colour("paper");

export const FONT = "system-ui, -apple-system, 'Segoe UI', Inter, Roboto, sans-serif";
export const FONT_SIZE = 12;
export const STYLE = { fontFamily: FONT, fontSize: `${FONT_SIZE}px`, color: MUTED };

/** A generous guess, in pixels. East Asian letters are twice as wide. */
const widthOf = (text: string) =>
  text.replace(/[\u2e80-\u{10ffff}]/gu, "xx").length * FONT_SIZE * 0.6;

export const widest = (worded: { text: string }[]) =>
  worded.reduce((most, { text }) => Math.max(most, widthOf(text)), 0);

/** Plot's own ellipsis assumes a narrow font, and so can leave text hanging over the edge. */
export function cut(text: string, room: number) {
  if (widthOf(text) <= room) return text;
  const letters = [...text];
  const kept = Math.max(1, Math.floor((letters.length * room) / widthOf(text)) - 1);
  return `${letters.slice(0, kept).join("")}…`;
}
