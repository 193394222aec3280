"""Words that answers put in bold or in headings without naming a brand."""

_WORDS = """
additional advantage alternative analysis and answer availability avoid background based battery
benefit best bonus bottom brand budget business buy buying capacity case category caveat cheapest
choice choose choosing comfort comparison compatibility con conclusion connectivity consider
consideration cost customer description design detail disadvantage disclaimer display downside dr
drawback durability ease easy eco editor end enterprise entry example factor faq feature final fit
for free friendly good guide high highlight honorable honourable how ideal important insight
integration key level life limitation line low material mention method mid model need next no non
notable note of option other our overall overview performance pick plan point premium price
pricing pro product quality quick range rating reason recommendation recommended reference
resource result review runner scalability security size small source spec specification standout
step strength summary support table takeaway team the thought tier tip tl to tool top type up use
user value verdict warning warranty weakness weight what when where who why winner yes you your
"""
LABEL_WORDS = frozenset(_WORDS.split())
