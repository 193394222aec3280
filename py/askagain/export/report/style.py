"""The report's stylesheet, for the screen and for A4."""

STYLE = """
:root { --ink: #1c2330; --muted: #5a6475; --rule: #dde2ea; --accent: #1f5fbf; }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
html { font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, Arial, sans-serif; }
body { max-width: 58rem; margin: 0 auto; padding: 3rem 1.25rem; color: var(--ink);
  background: #fff; font-variant-numeric: tabular-nums; overflow-wrap: break-word; }
h1, h2, h3, figcaption, .lead, .legend, .panel { break-after: avoid; }
h1 { margin: 0 0 .4rem; font-size: 2.1rem; line-height: 1.15; letter-spacing: -.015em; }
h2 { margin: 0 0 .7rem; font-size: 1.5rem; line-height: 1.2; letter-spacing: -.01em; }
h3, figcaption { margin: 1.8rem 0 .4rem; font-size: 1.05rem; font-weight: 650; }
p, ul { margin: 0 0 .6rem; orphans: 3; widows: 3; }
ul { padding-left: 1.1rem; }
li { margin-bottom: .25rem; }
a { color: var(--accent); }
header { padding-top: 1.2rem; border-top: 5px solid var(--accent); }
.question { font-size: 1.15rem; color: var(--muted); }
section { margin-top: 2.2rem; padding-top: 1.4rem; border-top: 1px solid var(--ink); }
.summary { font-size: 1.07rem; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(10rem, 1fr));
  gap: .9rem 1.2rem; margin: 1.2rem 0; }
.figures div { padding-top: .4rem; border-top: 2px solid var(--accent); break-inside: avoid; }
.figures dt, .figures .detail { color: var(--muted); font-size: .85rem; font-weight: 400; }
.figures dd { margin: 0; font-size: 1.4rem; font-weight: 650; line-height: 1.3; }
.notice { padding: .5rem .8rem; border-left: 3px solid var(--accent); background: #f1f5fb;
  break-inside: avoid; }
.notice.warning { border-color: #a85d00; background: #fdf5e7; }
.notice.good { border-color: #00795a; background: #ebf7f2; }
.note, .legend, footer { margin: .3rem 0; color: var(--muted); font-size: .85rem; }
figure { margin: 0; break-inside: avoid; }
.panels { gap: .6rem 1.5rem; }
.panels > div { break-inside: avoid; }
summary { padding: .3rem 0; font-weight: 600; cursor: pointer; break-after: avoid; }
details h3 { display: none; }
.scroll { overflow-x: auto; }
table { width: 100%; margin: .4rem 0 .8rem; border-collapse: collapse; font-size: .82rem;
  line-height: 1.3; }
thead { display: table-header-group; }
tr { break-inside: avoid; }
th, td { padding: .3rem .4rem; border-bottom: 1px solid var(--rule); vertical-align: top; }
th { border-color: var(--ink); font-weight: 600; vertical-align: bottom; }
tr > :first-child { padding-left: 0; }
tr > :last-child { padding-right: 0; }
.tight table { font-size: .72rem; }
tbody:has(.group) { break-inside: avoid; }
.group th { padding-top: .55rem; border-color: var(--rule); color: var(--accent); text-align: left;
  overflow-wrap: anywhere; }
.group span { margin-left: .4rem; color: var(--ink); font-weight: 400; }
.number + .words { padding-left: .8rem; }
.words { text-align: left; }
.number { text-align: right; }
td.number, td.whole { white-space: nowrap; }
td.long { min-width: 9rem; overflow-wrap: anywhere; }
td small { display: block; color: var(--muted); font-size: .92em; }
small.caption { min-width: 9rem; white-space: normal; overflow-wrap: anywhere; }
td.missing, small.missing { color: var(--muted); font-style: italic; white-space: normal; }
.method { font-size: .88rem; }
.method h3 { margin-top: 1.2rem; font-size: .95rem; }
footer { margin-top: 2rem; padding-top: .6rem; border-top: 1px solid var(--rule); }
@media screen and (max-width: 40rem) { .panels { grid-template-columns: 1fr; } }
@page { size: A4; margin: 16mm 15mm 18mm;
  @bottom-right { content: counter(page) " of " counter(pages); font: 8pt sans-serif;
    color: #5a6475; } }
@media print {
  html { font-size: 9.5pt; }
  body { max-width: none; padding: 0; }
  nav { display: none; }
  th, td { padding-block: .2rem; }
  .scroll { overflow: visible; }
  footer { break-before: avoid; }
}
"""

# Marks every printed page, since pages get passed around on their own.
SYNTHETIC_STYLE = """
@page { @bottom-left { content: "Synthetic example"; font: 8pt sans-serif; color: #a85d00; } }
"""
