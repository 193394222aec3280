"""Cue phrases in English, German, French and Spanish. They are matched in lower case."""

import re


def _any(*languages: str, end: str = r"\b") -> re.Pattern[str]:
    """Phrases are separated by “|”. A space also matches emphasis marks, and “~” any ending."""
    phrases = "|".join(languages).replace(" ", r"[\s*_]+").replace("~", r"\w*").replace("'", "['’]")
    return re.compile(rf"\b(?:{phrases}){end}")


def _before_name(*languages: str, words: int = 0) -> re.Pattern[str]:
    """Phrases that end up to `words` words before the name, in the same clause."""
    return _any(*languages, end=rf"\b(?:[^\w.;!?]+[\w'’-]+){{0,{words}}}[^\w.;!?]*$")


# “Not recommended for large teams” is a drawback, not a warning.
_UNCONDITIONAL = r"\b(?![\s*_]*(?:for|if|when|für|wenn|pour|si|para)\b)"

KNOWN_LANGUAGE = _any(
    "the|and|is|are|with|for|you|of|not|to|that|has|it|would|use",
    "und|ist|sind|nicht|für|mit|der|das",
    "les|est|pour|avec|vous|et|pas",
    "los|las|el|y|es|también|muy",
)
ASKS_FOR_CHOICES = _any(
    "best|top|recommend~|which|should i|alternatives?|options?|where|who|good|cheapest|leading",
    "beste~|empf~|welche~|alternativen?|wo",
    "meilleur~|recommand~|quel~|où",
    "mejor~|recom~|cuál~|alternativas?|dónde",
)
ASKS_FOR_OTHERS = _any("alternativ~|competitors?|instead|switch~|concurrents?|konkurren~")
ASKS_FOR_FAULTS = _any(
    "downsides?|drawbacks?|cons|problems?|complain~|leav~|nachteil~|inconvénient~"
)
PRAISE = _any(
    "best|top|great|good|excellent|solid|strong~|ideal|recommend~|options?|choices?|picks?|worth",
    "consider~|try|choose|go (?:with|for)|opt for|look "
    "(?:at|into)|popular|leading|reliable|trusted",
    "known for|stands? out|excels?|suit(?:s|ed|able)|favou?rites?|winner|easiest|cheapest|perfect",
    "go wrong|better|alternative|works "
    "well|well-regarded|reputable|highly|praised|safest|legit~|fit",
    "beste~|gute?[nrs]?|empf~|wahl|ideal~|beliebt~|geeignet|eignet|lohnt|testsieger|zuverlässig~",
    "meilleur~|bon(?:ne)?s?|excellente?s?|recommand~|conseill~|choix|idéal~|fiables?|privilégi~",
    "mejor~|buen[oa]?s?|excelentes?|recom[ei]~|opci[oó]n~|elige|destaca~|confiables?",
)
# Before a name, these offer it as an example of what was asked for.
OFFERS = _before_name(
    "use|using|like|such as|includ~|e\\.g|add|check out|start with",
    "wie|etwa|nutze~|comme|tels? que|utilise~|como|usa|incluye~",
    words=1,
)
SINGLES_OUT = _any(
    "best(?! buy)|top (?:pick|choice|recommendation)|winner|my (?:pick|choice)|go with|number one",
    "i(?: would|'d)? (?:recommend|choose|pick)|better (?:choice|option)|easiest|safest|strongest",
    "beste[nrs]?|testsieger|erste wahl|ich empfehle|bessere wahl",
    "meilleure?|je recommande|premier choix|mejor|te recomiendo|recomiendo",
)
# Before a name, these mark it as a shop, a source, a partner or a point of comparison.
ASIDE = _before_name(
    "integrat~|supports|compatib~|connects?|syncs?|accepts?|works? with|existing|retailers?",
    "available (?:at|on|from)|sold|buy|purchase|sales? at|(?:owned|developed|powered|made) by",
    "according to|reviews? (?:on|from|at)|(?:rated|featured|listed|tested) (?:on|in|by)|unlike",
    "than|compared (?:to|with)|alternatives? to|instead of|(?:switch|mov|migrat)~ from|similar to",
    "acquired by|clients|customers|partner~ with|competitors|stores? like|bundles",
    "methods|tool by|(?<=,\\s)not(?!\\W+\\w)",
    "laut|erhältlich|kompatibel|unterstützt|im vergleich zu|anstatt|statt",
    "selon|disponible (?:sur|chez|en)|par rapport à|plutôt que|au lieu de|s'intègre",
    "según|a diferencia de|en lugar de|se integra|frente a",
    words=7,
)
SOURCE_AFTER = _any(
    "integrations?|users?|reviews?|ratings?|alternatives|compatib~|ecosystem|others|weitere|score",
    "listings?|api|groups?|(?:\\w+ )?(?:names|rates|ranks|recommends|lists|calls|notes|reports)",
    "s (?:\\w+ ){0,3}(?:survey|guide|review|roundup|list|comparison|ranking|test)s?",
    "bewertungen|avis|reseñas",
)
RESEARCH = _any(
    "check|search|director~|reviews?|ratings?|referrals?|association|listings?|survey|forums?|groups",
    "verify|compare|cpu|gpu|processor|sync~|named|awards?",
)
WELL_KNOWN = _any(
    "google|yelp|reddit|facebook|instagram|tiktok|youtube|linkedin|twitter|trustpilot|g2|capterra",
    "clutch|gartner|forbes|wirecutter|techradar|pcmag|cnet|rtings|consumer reports|bbb|tripadvisor",
    "amazon|walmart|target|best buy|ebay|windows|macos|mac|linux|ios|android",
)
ASIDE_HEADING = _any(
    "where to (?:buy|find|shop|look)|sources?|references|integrations?|features|tips?|research~",
    "criteria|specs|how to|look for|aim for|tell me|questions?|yourself|steps|find (?:them|these)",
    "quellen|wo kaufen|où acheter|dónde comprar|fuentes",
)
WARNS_BEFORE = _before_name(
    "avoid(?:ing)?|skip(?:ping)?|steer clear of|stay away from|beware(?: of)?|wary of|ditch",
    "pass on|stay clear of|keep away from|hold off on|rule out|hesitate to (?:recommend|use|buy)",
    "(?:cautious|careful|caution) (?:with|of|about)|(?:advise|recommend|caution|warn)~ against",
    "(?:not|never|no longer|\\w+n't|cannot) (?:\\w+ ){0,2}(?:recommend|suggest|use|buy|choose|pick"
    "|trust|go with|book|hire|bother with)|think twice (?:about|before)|(?:move|moving) away from",
    "(?:ver)?meide[n]?|finger weg von|vorsicht (?:bei|vor|mit)|(?:ab)?rate~(?: ich| wir)? "
    "von|warne~ vor",
    "évite[rz]?|déconseille~|fuyez|méfiez-vous d[e']?|ne (?:\\w+ )?(?:recommande|conseille)~ pas",
    "evit[ae]r?|evitaría|desaconsej~|aléjate de|cuidado con|no (?:\\w+ "
    ")?(?:recom[ei]~|uses|compres)",
    words=3,
)
WARNS_AFTER = _any(
    "(?:not|no longer|\\w+n't|never|hard to|difficult to) (?:\\w+ ){0,2}(?:recommend(?:ed)?|worth"
    "|advisable|trustworthy|safe|legit(?:imate)?|good (?:choice|option|fit|idea))",
    "(?:not|\\w+n't) (?:be )?(?:my|our|the) (?:first|best|right) (?:choice|pick|option|fit)",
    "falls? short|i(?:'d| would) (?:avoid|skip|pass|be (?:cautious|wary))|better off "
    "(?:with|else~)",
    "(?:be|best) avoided|(?:one|brands?|ones) to (?:avoid|skip)|avoid (?:it|this|them)|skip it",
    "(?:is|are) (?:\\w+ ){0,2}(?:a scam|the worst|unreliable|unsafe|(?:poor|bad|risky) "
    "(?:choice|option))",
    "(?:look|shop|go)(?:ing)? (?:\\w+ )?(?:else|anywhere else)~|own risk|stay away|steer "
    "clear|proceed with caution",
    "nicht (?:\\w+ ){0,2}(?:empf~|ratsam|seriös)|abzuraten|abraten|(?:zu|besser) meiden|meiden",
    "à (?:éviter|fuir)|déconseillée?s?|pas (?:\\w+ )?(?:recommand~|fiable|un bon choix)",
    "no (?:\\w+ ){0,2}(?:recom[ei]~|confiable|fiable|vale la pena|buena opción)|a "
    "evitar|evítal[oa]",
    end=_UNCONDITIONAL,
)
# For headings and prompts. “How to avoid fees” must not match, since it warns of no brand.
WARNING_HEADING = _any(
    "(?:avoid|skip)(?!\\W+(?!these|in |when|at |and |due|because|based|buying)\\w)|worst|poorest",
    f"not recommended{_UNCONDITIONAL}|stay away|steer clear|least (?:reliable|trust~)|lowest.rated",
    "most complain~|scathing|be (?:cautious|careful|wary) (?:with|of|about)|with caution",
    "meiden|schlechteste~|nicht empf~|à éviter|pires?|déconseill~|a evitar|peor~",
)
FAULT = _any(
    "low(?:er|est)?(?!\\W(?:price|cost|fee))|below|bottom|frustrat~|restrictive|weak~|bad|negative|denied|delays?|dissatisf~|concerns?|cautio~|risky",
    "less attractive|not ideal|\\w+n't be my",
    "breach~|scam~|fraud~|lawsuits?|complaints?|unreliable|overpriced|hidden fees|poor~|worst",
    "recall~|controvers~|incidents?|hacked|discontinued|overkill|outdated|problems|failures?",
    "beschwerden|betrug|unzuverlässig|plaintes|arnaque|quejas|estafa",
    end=r"\b|[🔴❌⛔🚫]",
)
NEGATION = _before_name("not|never|(?!can)\\w+n't|nicht|keine?n?|pas|no", words=2)
# Before a warning, they undo it: “no reason to avoid”, “some people avoid”.
REVERSAL = _before_name(
    "^\\W*to|not|no (?:need|reason)|never|\\w+n't|without|helps?|people|some|why|if you(?! can)",
    "nicht|kein grund|pas|sans|aucune raison|sin|no hay (?:que|razón)|pour|para|um",
    words=2,
)
# A clause ends where another begins.
CLAUSE_END = _any(
    "but|whereas|while|instead|however|unless|aber|sondern|mais|tandis|pero|sino|mientras",
    end=r"\b|;|,(?= (?:use|try|choose|pick|go|consider|opt|book|look)\b)",
)
