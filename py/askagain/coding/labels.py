"""Words that answers put in bold or in headings without naming a brand."""

_WORDS = """
additional advantage alternative analysis and answer availability avoid background based battery
benefit best bonus bottom brand budget buy buying capacity category caveat cheapest choice choose
choosing comfort comparison compatibility con conclusion connectivity consider consideration cost
customer description design detail disadvantage disclaimer display downside drawback durability ease
easy editor end enterprise entry example factor faq feature final fit for free friendly good guide
high highlight honorable honourable how ideal important insight integration key level life limitation
line low material mention method mid model need next no note notable of option other our overall
overview performance pick plan point premium price pricing pro product quality quick range rating
reason recommendation recommended reference resource result review runner scalability security size
source spec specification standout step strength summary support table takeaway the thought tier
tip tl dr to tool top type up use user value verdict warning warranty weakness weight what when where
who why winner yes you your case business small team
"""
LABEL_WORDS = frozenset(_WORDS.split())
