"""The client report's stylesheet. The screen shows the same measure and type as A4."""

from askagain.export.charts.svg import CHART_STYLE

_STYLE = """
:root { --ink: #1b2330; --muted: #566173; --rule: #d9dee6; --accent: #1f5fbf; --wash: #eef3fb; }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
html { color-scheme: light; text-rendering: geometricPrecision; background: #fff; color: var(--ink);
  font: 14.5px/1.45 Inter, system-ui, -apple-system, "Segoe UI", Roboto, Arial, sans-serif; }
body { max-width: 60rem; margin: 0 auto; padding: 2.4rem; overflow-wrap: break-word; }
h1, h2, h3, p, ul, ol, dl, dd, figure, blockquote { margin: 0; }
h2, h3, figcaption, .group { break-after: avoid; }
h1 { font-size: 2.15rem; line-height: 1.12; letter-spacing: -.022em; }
h2 { margin-bottom: .7rem; padding-top: .6rem; border-top: 2px solid var(--ink); font-size: 1.45rem;
  letter-spacing: -.015em; }
#front h2 { padding: 0; border: 0; letter-spacing: normal; }
h3, #front h2, figcaption { margin-bottom: .35rem; font-size: 1.05rem; font-weight: 650; }
p, li { margin-bottom: .45rem; orphans: 3; widows: 3; }
ul { margin-top: .4rem; padding-left: 1.1rem; }
ul li { margin-bottom: .25rem; break-inside: avoid; }
b { font-weight: 650; }
small, .note, .legend { color: var(--muted); font-size: .85rem; font-weight: 400; }
.note { margin: .35rem 0 0; break-before: avoid; }
section + section { margin-top: 2rem; }
.part, figure { margin-top: 1.1rem; break-inside: avoid; }
h2 + .part { margin-top: 0; }

header { display: flex; gap: 2rem; justify-content: space-between; align-items: center;
  margin-bottom: .9rem; padding-top: 1.1rem; border-top: 6px solid var(--accent); }
header p { margin: .35rem 0 0; color: var(--muted); font-size: 1.08rem; }
.sender { flex: none; max-width: 14rem; font-weight: 650; text-align: right; }
.sender img { display: block; max-width: 12rem; max-height: 3.4rem; margin: 0 0 .25rem auto; }
.caution { padding: .3rem .7rem; border-left: 3px solid #a85d00; background: #fdf5e7;
  font-size: .9rem; }
.answers { margin-top: .8rem; border-bottom: 1px solid var(--rule); }
.answers > div { display: grid; grid-template-columns: 10.6rem minmax(0, 1fr); gap: 0 .8rem;
  padding: .6rem 0 .3rem; border-top: 1px solid var(--rule); break-inside: avoid; }
.answers dt { color: var(--accent); font-weight: 650; }
.answers p { margin: 0 0 .3rem; }
.boards { display: grid; gap: .7rem 1.1rem; }
.board h3 { margin-bottom: .25rem; font-size: 1rem; font-weight: 600; }
.board h3 small { display: block; font-size: .8rem; }
.board ol { padding: 0; list-style: none; }
.board li { --bar: #dfe4ec; display: flex; gap: .4rem; margin: 0 0 2px; padding: .08rem .35rem;
  background: linear-gradient(90deg, var(--bar) var(--rate), #f6f8fa var(--rate));
  font-size: .9rem; font-variant-numeric: tabular-nums; }
.board i { min-width: .8rem; color: var(--muted); font-style: normal; }
.board span { flex: 1; min-width: 0; }
.board b { font-weight: 500; white-space: nowrap; }
.board .ours { --bar: #a9c7f5; outline: 1px solid var(--accent); outline-offset: -1px; }
.board .ours * { color: var(--ink); font-weight: 700; }
.comment { margin-top: 1.1rem; padding: .7rem .9rem .35rem; background: var(--wash); }

table { width: 100%; border-collapse: collapse; font-size: .88rem; line-height: 1.3; }
table + table { margin-top: .6rem; }
tr { break-inside: avoid; }
th, td { padding: .24rem .45rem; border-bottom: 1px solid var(--rule); text-align: left; }
thead th { border-color: var(--muted); color: var(--muted); font-size: .8rem; font-weight: 600;
  vertical-align: bottom; }
td small { font-size: .92em; }
tr > :first-child { padding-left: 0; overflow-wrap: anywhere; }
tr > :last-child { padding-right: 0; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
td.number, #losses td:nth-child(2):not(:last-child), #wins td:nth-child(2):not(:last-child),
#sources td + td { white-space: nowrap; }
#standing td:first-child, #versions td:first-child { overflow-wrap: normal; }
[id^="groups"] { table-layout: fixed; }
td:has(.duel) { padding: 1px 2px; }
.duel { padding: .2rem .35rem; }
.duel b { display: inline-block; min-width: 3.2rem; white-space: nowrap; }
.duel small { display: inline-block; }
.duel.won { background: #dcf1e7; }
.duel.lost { background: #fbe6dc; }

.panels { gap: .5rem 1.2rem; }

.steps { padding: 0; list-style: none; counter-reset: step; }
.steps li { position: relative; padding-left: 2.1rem;
  counter-increment: step; break-inside: avoid; }
.steps li::before { content: counter(step); position: absolute; left: 0; width: 1.45rem;
  border-radius: 50%; background: var(--accent); color: #fff;
  font-weight: 650; text-align: center; }
.steps p { color: var(--muted); font-size: .92rem; }
blockquote { padding-left: .9rem; border-left: 3px solid var(--rule); font-size: .92rem; }
blockquote p { margin-bottom: .2rem; }
mark { background: #d5e4fa; color: inherit; font-weight: 650; }
#trial ul { margin-bottom: .7rem; }
#sources th + th { white-space: nowrap; }
#sources > p { break-inside: avoid; break-after: avoid; }
#trial, #closing { break-inside: avoid; }
#closing { font-size: .9rem; }

#table { break-before: page; }
#table > .note { margin: .8rem 0 .4rem; break-before: auto; break-after: avoid; }
#cells { font-size: .76rem; font-variant-numeric: tabular-nums; }
#cells tbody { break-inside: avoid; }
#cells th { font-size: inherit; }
#cells td, #cells th { padding: .1rem .5rem .1rem 0; }
#cells td { white-space: nowrap; }
#cells td:first-child, #cells .words { white-space: normal; overflow-wrap: normal; }
#cells .group th { padding-top: .55rem; color: var(--accent); font-weight: 600; }
#cells .group small { font-size: inherit; }

@media screen and (max-width: 50rem) { html { font-size: 12px; } }
@media screen and (max-width: 36rem) {
  html { font-size: 14px; }
  body { padding: 1rem; }
  header, .answers > div, .boards, .panels { display: block; }
  .part, #table, #trial { overflow-x: auto; }
  .part table { min-width: 32rem; }
  #sources table { min-width: 0; }
  #sources th + th { white-space: normal; }
  #sources td:first-child { min-width: 9rem; }
}
@media print {
  html { font-size: 9pt; }
  body { max-width: none; padding: 0; }
  /* Firefox and WebKit ignore break-after, so a heading claims the room below it. */
  h2 { break-inside: avoid; }
  section > h2::after { content: ""; display: block; height: 8rem; margin-bottom: -8rem; }
  /* It fills the first sheet, and a long comment flows on without leaving a second one bare. */
  #front:has(+ section:not(#closing)) { min-height: 245mm; }
}
@page { size: A4; margin: 15mm 16mm 18mm;
  @bottom-right { content: counter(page) " of " counter(pages); font: 7.5pt sans-serif;
    color: #566173; } }
"""


def style(footer: str) -> str:
    # Each character goes in as its number, so none can end the string or the stylesheet.
    words = "".join(f"\\{ord(letter):06x}" for letter in footer)
    look = "font: 7.5pt sans-serif; color: #566173;"
    return f'{CHART_STYLE}{_STYLE}@page {{ @bottom-left {{ content: "{words}"; {look} }} }}\n'
