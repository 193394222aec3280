"""The invented market of the example: invoicing software, its buyers' questions and its sources."""

from typing import NamedTuple

from askagain.model.study import Brand, Prompt, SourceRole

TARGET = "Tallyvane"
SITE = "https://tallyvane.example"
TRIAL_PAGE = f"{SITE}/guides/choosing-invoicing-software"
# The story: the target wins one topic, where most rivals are weak, and loses another badly.
WON_TOPIC, LOST_TOPIC = "trades", "tax"
# Searches on the lost topic find this page, and no answer cites it.
PASSED_OVER_PAGE = f"{SITE}/help/sales-tax"


class Vendor(NamedTuple):
    brand: Brand
    odds: tuple[float, float, float]  # odds of being named, on each engine
    strength: str  # the topic on which it does better
    blurbs: tuple[str, ...]


VENDORS = (
    Vendor(
        Brand(TARGET, ("Tallyvane Invoicing",), ("tallyvane.example",)),
        (1.0, 1.4, 0.65),
        "",
        ("quick to set up, with polite reminders", "clear pricing and a tidy client portal"),
    ),
    Vendor(
        Brand("Ledgerloom", ("Ledgerloom Books",), ("ledgerloom.example",)),
        (9.0, 2.2, 5.0),
        "tax",
        ("full accounts behind every invoice", "the one most bookkeepers already know"),
    ),
    Vendor(
        Brand("Brindle Pay", ("Brindle",), ("brindlepay.example",)),
        (2.4, 0.35, 1.1),
        "payments",
        ("card and bank payments built in", "pays out fast, though fees add up"),
    ),
    Vendor(
        Brand("Quillmoor", ("Quillmoor HQ",), ("quillmoor.example",)),
        (0.3, 3.5, 0.5),
        "freelancers",
        ("handsome templates and a free plan", "turns tracked hours into invoices"),
    ),
    Vendor(
        Brand("Fennwick", (), ("fennwick.example",), exclusions=("Fennwick Street",)),
        (0.9, 0.2, 0.15),
        "agencies",
        ("retainers and approvals for teams", "reports profit for each project"),
    ),
    Vendor(
        Brand("Café Comptoir", ("Comptoir",), ("comptoir.example",)),
        (0.08, 0.3, 1.9),
        "international",
        ("bills in 40 currencies and 12 languages", "handles European e-invoicing rules"),
    ),
    Vendor(
        Brand("Ledgerloom Go", (), (), parent="Ledgerloom"),
        (0.1, 0.06, 0.1),
        "trades",
        ("a cut-down app for billing on site", "works without a signal"),
    ),
)
# Answers name these too, but the study does not track them.
UNTRACKED = (
    Vendor(Brand("Oxbill"), (0.25, 0.5, 0.1), "trades", ("a newer, low-cost option",)),
    Vendor(Brand("Pennyquay"), (0.05, 0.2, 0.35), "payments", ("open source and self-hosted",)),
)


class Pair(NamedTuple):
    """Two questions alike in topic and in the target's odds: one for each arm of the trial."""

    topic: str
    intent: str
    stage: str
    odds: float
    questions: tuple[str, str]


# fmt: off
PAIRS = (
    Pair("freelancers", "discovery", "category", 0.7, (
        "What is the best invoicing software for freelancers?",
        "Which invoicing app should a self-employed designer use?")),
    Pair("freelancers", "evaluation", "shortlist", 1.0, (
        "Which invoicing tools have a good free plan?",
        "What is the cheapest reliable invoicing tool for one person?")),
    Pair("agencies", "discovery", "category", 0.35, (
        "What invoicing software suits a ten-person agency?",
        "How do small consultancies bill their clients?")),
    Pair("agencies", "comparison", "shortlist", 0.5, (
        "Compare the top tools for billing monthly retainers.",
        "Compare invoicing tools that include time tracking.")),
    Pair("payments", "discovery", "problem", 0.8, (
        "How can I get clients to pay invoices on time?",
        "How do I chase late invoices without the awkward emails?")),
    Pair("payments", "evaluation", "shortlist", 0.3, (
        "Which invoicing tools take card payments with low fees?",
        "Which invoicing apps can collect by direct debit?")),
    Pair("tax", "evaluation", "category", 0.12, (
        "Which invoicing software handles sales tax properly?",
        "Which invoicing software makes the year end easiest?")),
    Pair("tax", "validation", "proof", 0.15, (
        "Which invoicing tools do accountants trust?",
        "Which invoicing tools keep records fit for an audit?")),
    Pair("international", "discovery", "problem", 0.3, (
        "How do I invoice clients in other currencies?",
        "How should a small firm bill customers abroad?")),
    Pair("international", "comparison", "shortlist", 0.4, (
        "Compare invoicing tools for selling across Europe.",
        "Compare invoicing tools that work in several languages.")),
    Pair("trades", "discovery", "category", 2.0, (
        "What is the best invoicing app for a plumber?",
        "Which invoicing app works best from a phone on site?")),
    Pair("trades", "post-purchase", "vendor", 1.6, (
        "I have outgrown my invoicing app. What should I move to?",
        "Which invoicing tools can import my old invoices?")),
)
# fmt: on
BRANDED = (
    Prompt(
        "p25", f"Is {TARGET} any good?", "1", "en-GB", "validation", "proof", "observed", "brand"
    ),
    Prompt(
        "p26",
        f"How does {TARGET} compare with its rivals?",
        *("1", "en-US", "comparison", "vendor", "observed", "brand"),
    ),
)

# Third-party sites, with the share of answers that cite them on each engine.
SITES = (
    ("www.softwarescout.example/invoicing", (0.55, 0.7, 0.2)),
    ("stackverdict.example/compare", (0.15, 0.6, 0.45)),
    ("forum.soletraders.example/t", (0.1, 0.55, 0.15)),
    ("smallfirmweekly.example/reviews", (0.4, 0.2, 0.1)),
    ("bookkeepersguild.example/advice", (0.2, 0.15, 0.5)),
    ("cashflowdiary.example/posts", (0.05, 0.3, 0.25)),
    ("openalmanac.example/wiki", (0.25, 0.05, 0.05)),
)
# Cited only where the target goes unnamed, and most of all on the lost topic: a page to pursue.
RIVALS_SITE = "toolpicks.example/best"
SOURCE_ROLES = (
    SourceRole("softwarescout.example", "compares"),
    SourceRole("stackverdict.example", "compares"),
    SourceRole("smallfirmweekly.example", "validates"),
    SourceRole("soletraders.example", "mentions"),
    SourceRole("openalmanac.example", "unrelated"),
)

OPENINGS = (
    "These are the options that come up most often:",
    "It depends on how you work, but start with these:",
    "Here is a shortlist worth trying:",
    "Reviewers tend to favour the following:",
)
CLOSINGS = (
    "Most have a free trial, so send a test invoice before you commit.",
    "Check current prices, as plans change often.",
    "If you tell me your size and budget, I can narrow this down.",
)
NO_BRANDS = (
    "Look for automatic reminders, online payment and an export that your accountant accepts. "
    "Try two or three tools with a real invoice before you choose."
)
ROBOTS = """User-agent: GPTBot
Disallow: /

User-agent: PerplexityBot
Disallow: /pricing

User-agent: *
Disallow: /account/
"""
