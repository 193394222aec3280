"""The one table of roles: what a column can be for, and the evidence for each.

A column has a heading, and a kind that `columns/profile.py` gives its cells. Kinds are written
here as words with spaces between them.
"""

import re
from functools import lru_cache
from typing import NamedTuple

SPREAD = ".."  # in the heading of numbered columns gathered into one list

_TEXTS = "prose statement question phrase"
_LABELS = "label phrase engine"
_LINKS = "address site"
_NOT_PROSE = f"{_LABELS} statement question list number stamp truth date site"


class Role(NamedTuple):
    """The fields from `holds` to `maybe` are in falling order of evidence."""

    label: str
    names: tuple[str, ...]  # familiar headings, the likeliest first
    loose: frozenset[str]  # those of them that mean other things too, and so need a `hinted` kind
    holds: str  # the kinds that it may have under a familiar heading; "" for any
    hint: str  # how a word starts in other headings that suit it
    hinted: str  # the kinds that it may have under those
    bare: str  # the kinds that fill it under any heading
    maybe: str  # the kinds that are worth a question where nothing better is found
    unless: str  # words that rule out a heading that is not familiar


def _role(label: str, names: str, **evidence: str) -> Role:
    """A question mark after a name makes it loose."""
    plain = {re.sub("[_?]", "", name): name for name in names.split()}
    loose = frozenset(name for name, written in plain.items() if written.endswith("?"))
    rest = (evidence.get(field, "") for field in Role._fields[3:])
    return Role(label, tuple(plain), loose, *rest)


# Stems of words in headings, in the languages that analysts' files have shown.
ANSWER = (
    r"answer|respon|result|output|reply|completion|verbatim|said|generated$|antwo|r[ée]ponse"
    r"|respuesta|resposta|risposta|odpow|svar|cevap|yanıt|ответ|回答|답변"
)
PROMPT = (
    r"q\b|prompt|quer|question|keyword|search term|frage|anfrage|such|pregunta|consulta|pergunta"
    r"|domanda|vraag|requ[êe]te|pytanie|fråga|spørg|soru|вопрос|запрос|問|问|질문"
)
ENGINE = (
    r"engine|platt?a?e?form|provider|model|modèle|llm|assist|chatbot|anbieter|motor|moteur"
    r"|(ai|ki|ia|bot|surface)$|模型|平台"
)
CITED = r"cit[aeé]|sourc|refer|quell|fuente|fonte|bron|źród|kilde|käll|источн|引用|出典"
BRAND = (
    r"brand|mar[kc][aei](?!t)|marque|merk|vendor|produ[ck]t|compan|entit|firm|empresa|бренд|品牌"
)
NAMED = r"mention|named|erwähn|genannt|menci|menzion|genoemd|nævn|упом|提及|言及"
SEEN = r"recomm?end|visible|presen|appear|found|detect|includ|listed|shown"
RIVAL = r"compet|rival|other|wettbew|mitbew|konkur|concurr|concorr|竞品|競合"
OURS = r"target|own\b|ours?\b|my\b|client|kunde|tracked|focal"
MEASURE = (
    r"count|score|rate\b|ratio|share|total|num\b|n\b|length|len\b|chars?\b|token|ms\b|latency|cost"
    r"|duration|elapsed|seconds|volume|price|confiden|percent|pct|avg|mean\b"
)
_SORT = rf"{MEASURE}|type|categor|class|shape|intent|variant|version|tier|group|level|status"
COMMENT = (
    r"note|notiz|comment|kommentar|bemerk|remar|observa|descri|beschreib|reason|rational|explan"
    r"|summar|analys|expect|ideal|gold|error|fehler|system|instruct|persona|sentiment|title|think"
    r"|snippet|excerpt|preview|context|quote|evidence|extra[ci]t|auszug|action|suggest"
)
_DAY = (
    r"dat[aeou]|time|zeit|fecha|day|tag|jour|dag|d[ií]a\b|giorno|dzie|päiv|tarih|tanggal|ngày|дат"
    r"|日|날짜|(at|on)$"
)
_ID = r"(id|nr|no|num\w*|index|idx|key|code|slug)$"
_NOT_CITED = r"retriev|search results?|additional|unused|uncited|not cited|consult|available"
_PROMPT_IDS = "prompt_id question_id query_id keyword_id prompt_key qid prompt_no prompt_number"
_PROMPT_TEXTS = (
    "prompt_text question_text query_text prompt question query search_query keyword user_prompt"
)
PROMPT_IDS = _role("", _PROMPT_IDS).names

# Where two roles have the same evidence for a column, the earlier takes it.
RUN_ROLES = {
    "prompt": _role(
        "Prompt",
        f"{_PROMPT_IDS} prompt? question? query?",
        hint=rf"({PROMPT})\w*( \w+)? {_ID}",
        hinted="label number truth",
        unless=_SORT,
    ),
    "prompt_text": _role(
        "Prompt text",
        _PROMPT_TEXTS,
        hint=PROMPT,
        hinted=f"{_TEXTS} label",
        bare="question",
        unless=f"{COMMENT}|{_SORT}|{ANSWER}|fan|generated|related|{_ID}",
    ),
    "engine": _role(
        "Engine",
        "engine ai_engine answer_engine engine_name engine_id platform ai_platform provider llm "
        "assistant? chatbot ai? data_source? system? model model_name ai_model llm_model model_id",
        holds=_NOT_PROSE,
        hint=ENGINE,
        hinted="engine label",
        bare="engine",
        unless=rf"{BRAND}|{RIVAL}|{_SORT}|judge|pars|extract|grad|file|(mention|cit)ed by",
    ),
    "run": _role(
        "Run",
        "repeat_index repeat repeat_number repeat_no repetition replicate rep run run_number "
        "run_no run_num run_index iteration attempt sample sample_index sample_id trial run_id id",
        hint=r"run\b|pass\b|rep[eél][tie]|ripet|iter|durchl|lauf|wiederh|versuch|essai|intento|round|sample",
        hinted="number",
        unless=f"{MEASURE}|size|time|per",
    ),
    "time": _role(
        "Date or time",
        "timestamp ts datetime date_time request_time requested_at run_at run_time? run_timestamp "
        "created_at collected_at captured_at asked_at checked_at executed_at timestamp_utc "
        "time_utc date_utc date run_date collection_date date_collected time? created? "
        "last_updated day? week? week_start when? updated?",
        hint=_DAY,
        hinted="date stamp",
        bare="date",
        maybe="stamp",
        unless=rf"{MEASURE}|publi|modif|expir|export|cutoff|releas|review|respon|(id|version)$",
    ),
    "status": _role(
        "Status",
        "status run_status response_status result_status outcome? state? status_code valid "
        "is_valid success ok answered",
        holds=f"{_NOT_PROSE} status",
        hinted="status",
    ),
    "brands": _role(
        "Brands",
        "vendor_order brand_order ranked_brands brands brand_list brands_mentioned "
        "mentioned_brands brands_named named_brands brand_names brand_set normalized_mentions "
        "normalised_mentions mentions brand_mentions vendors vendor_set vendor_list "
        "vendors_mentioned entities companies companies_mentioned products_mentioned products "
        "recommended_brands recommendations? ranking? ranks items?",
        holds=f"{_LABELS} list question status {_LINKS}",
        hint=f"{BRAND}|{NAMED}|recomm?end",
        hinted="list label",
        maybe="list",
        unless=rf"{RIVAL}|{COMMENT}|{_SORT}|{PROMPT}|{OURS}|sourc|tag|flag|label|alias|criteri"
        r"|feature|topic|position|top\b|first|primary|id$|by$|miss",
    ),
    "answer": _role(
        "Answer text",
        "answer answer_text response response_text raw_answer raw_response ai_response ai_answer "
        "llm_response full_response model_response output output_text completion reply text? "
        "content?",
        holds=f"{_TEXTS} {_LABELS} list json status {_LINKS}",
        hint=f"{ANSWER}|(raw|full) text",
        hinted="prose statement phrase",
        bare="prose",
        maybe="prose statement",
        unless=rf"{COMMENT}|{_SORT}|({PROMPT})\w*( text)?$|({CITED})\w*$",
    ),
    "citations": _role(
        "Citations",
        "citations citation_urls cited_urls source_urls sources cited_sources urls links "
        "references cited_domains source_domains domains",
        holds=f"{_LINKS} list label phrase statement prose json",
        hint=CITED,
        hinted="address",
        bare="address",
        maybe=_LINKS,
        unless=rf"{_NOT_CITED}|{OURS}|{BRAND}|{RIVAL}|serp|organic|top\b|first|best|screenshot"
        r"|image|icon|logo|thumb|share|file|path|mail|website|endpoint|input|quote|expect|landing",
    ),
    "entity": _role(
        "Brand, one per row",
        "entity_id entity entity_name brand brand_name brand_id vendor vendor_name company "
        "mentioned_brand mention product",
        holds=f"{_LABELS} list number status {_LINKS}",
    ),
    "source_url": _role(
        "Cited address, one per row",
        "source_url url? citation_url cited_url citation? link? source? cited_domain domain?",
        hinted="address",
    ),
    "source_cited": _role("Address was cited", ""),
    "position": _role(
        "Position",
        "raw_position position rank brand_position positions order",
        hint=r"rank|rang|posi[tczç]|platz",
        hinted="number truth",
        unless=rf"{CITED}|{MEASURE}|{RIVAL}|offset|organic|serp|google",
    ),
    "tie_group": _role("Tie group", "tie_group tie"),
    "set_member": _role("Brand was named", "set_member present named", holds="truth verdict list"),
    "absence": _role("Kind of absence", "absence_state absence"),
    "recommended": _role("Brand was recommended", "recommended is_recommended", holds="truth list"),
    "target_named": _role(
        "Target was named",
        "mentioned is_mentioned brand_mentioned target_mentioned target_named brand_present "
        "answer_mentioned",
        holds="truth verdict",
        hint=rf"{NAMED}|^(({BRAND}|{OURS})\w* |is |we )*(?!recom)({SEEN})\w*( in \w+)?$",
        hinted="truth verdict",
        bare="verdict",
        maybe="truth verdict",
        unless=rf"{RIVAL}|{PROMPT}|top\b|first|url|domain|link|price|pricing|any"
        r"|expect|qual|companies|brands|entities|ratio|rate\b|share|percent|pct|avg",
    ),
    "competitors": _role(
        "Other brands named",
        "competitors_mentioned competitors_present competitor_mentions",
        holds=f"{_LABELS} list {_LINKS}",
        hint=RIVAL,
        hinted=f"list {_LABELS}",
        unless=rf"{_SORT}|{COMMENT}|track|top\b|first|primary|main|url|domain|sourc",
    ),
    "client": _role(
        "Client",
        "client? client_name client_id business? business_name entity_tested brand_tested target? "
        "target_brand tracked_brand",
        holds="label phrase number truth",
        hint=rf"(client|kunde|business|customer) (name|id|slug)$|({OURS})\w* ({BRAND})"
        rf"|({BRAND})\w* (tested|checked|tracked)",
        hinted="label phrase",
        unless=f"{_SORT}|{NAMED}|{SEEN}|{COMMENT}|posi|rank",
    ),
    "model": _role(
        "Model",
        "model_id model model_name model_version ai_model llm_model",
        hint="model",
        hinted="engine",
        unless="judge|pars|extract|grad|request|family|group",
    ),
    "error": _role(
        "Error", "error errors error_code error_type error_message failure_reason failed"
    ),
    # Read only to detect errors that were logged in place of an answer.
    "excerpt": _role("Part of the answer", ""),
    "clock": _role("Time of day", "time time_of_day", holds="clock"),
    "titles": _role("Citation titles", "citation_titles source_title title"),
    "search_results": _role(
        "Search results",
        "search_results retrieved_urls search_result_urls",
        hint=r"retriev|search results?",
        hinted="address",
    ),
    "queries": _role(
        "Generated queries",
        "search_queries queries generated_queries web_queries query_fanout fan_out_queries",
        holds=f"{_TEXTS} {_LABELS} list",
    ),
    "custom_id": _role("Batch request id", "custom_id"),
    "captured": _role("What was captured", "captured"),
}
_WORDED = f"{_LABELS} statement question list number status site"
# These go to Run.details under the role's own name.
DETAIL_ROLES = {
    "client": RUN_ROLES["client"],
    "target_position": _role("Target’s position", "target_position"),
    "target_stance": _role(
        "Target was recommended", "target_stance stance target_recommended brand_recommended"
    ),
    "response_id": _role(
        "Response id",
        "response_id answer_id snapshot_id",
        hint=rf"({ANSWER})\w* (id|key)$",
        hinted="label number stamp",
    ),
    "batch": _role("Batch", "batch batch_id run_id"),
    "response_time": _role("Response time", "response_time responded_at"),
    "surface": _role("Surface", "surface", holds=_WORDED),
    "region": _role("Region", "region country location market", holds=_WORDED),
    "locale": _role("Locale", "locale language lang"),
    "persona": _role("Persona", "persona persona_id persona_name"),
    "account_state": _role("Account state", "account_state logged_in"),
    "search_mode": _role("Search mode", "search_mode web_search web_search_enabled"),
    "intent": _role("Intent", "intent prompt_intent", holds=_WORDED),
    "stage": _role("Buyer stage", "stage buyer_stage funnel_stage", holds=_WORDED),
    "origin": _role("Prompt origin", "origin prompt_origin", holds=_WORDED),
    "topic": _role("Topic", "topic category", holds=_WORDED),
    "sentiment": _role("Sentiment", "sentiment brand_sentiment sentiment_label"),
    "roster_version": _role("Roster version", "roster_version prompt_version"),
    "parser_version": _role("Parser version", "parser_version"),
    "codebook_version": _role("Codebook version", "codebook_version"),
    "flags": _role("Validation flags", "flags validation_flags"),
}
RUN_ROLES |= DETAIL_ROLES

ROSTER_ROLES = {
    "prompt": _role("Prompt id", f"{_PROMPT_IDS} id prompt question query"),
    "prompt_text": RUN_ROLES["prompt_text"]._replace(
        names=(*RUN_ROLES["prompt_text"].names, "text", "wording")
    ),
    **{role: _role(RUN_ROLES[role].label, role) for role in ("custom_id", "engine", "run")},
    "roster_version": _role("Roster version", "roster_version prompt_version version"),
    **{role: DETAIL_ROLES[role] for role in ("locale", "intent", "stage", "origin", "topic")},
}
BRAND_LIST_ROLES = {
    "brand": _role("Brand", "brand brand_name name entity entity_id vendor company"),
    "aliases": _role(
        "Aliases",
        "aliases alias also_known_as synonyms other_names aka alternate_names alternative_names "
        "other_spellings spellings variants variations",
    ),
    "domains": _role(
        "Domains",
        "domains domain own_domains owned_domains website websites website_url homepage site url",
    ),
    "parent": _role("Parent", "parent parent_brand"),
    "target": _role("Is the target", "target is_target own ours role type"),
    "case_sensitive": _role("Case-sensitive", "case_sensitive"),
    "exclusions": _role("Phrases that are not the brand", "exclusions exclude"),
}
DOOR_ROLES = {
    "page": _role("Page", "page url page_url address"),
    "engine": _role("Engine", "engine platform crawler bot"),
    "time": _role("Date", "date day checked checked_at time timestamp"),
    "allowed": _role("Allowed", "allowed robots_allowed"),
    "fetched": _role("Fetched", "fetched crawled"),
    "indexed": _role("Indexed", "indexed"),
    "note": _role("Note", "note notes comment"),
}
ALL_ROLES = DOOR_ROLES | BRAND_LIST_ROLES | ROSTER_ROLES | RUN_ROLES
KNOWN_NAMES = frozenset(
    name
    for roles in (RUN_ROLES, ROSTER_ROLES, BRAND_LIST_ROLES, DOOR_ROLES)
    for role in roles.values()
    for name in role.names
)
KEYS = ("prompt", "engine", "run", "time")
BRAND_SOURCES = frozenset({"brands", "answer", "entity", "target_named", "competitors"})
CONTENT = BRAND_SOURCES | {"citations", "source_url"}


@lru_cache(maxsize=4096)
def squeezed(heading: str) -> str:
    """A heading without case, spaces or punctuation."""
    return "".join(filter(str.isalnum, heading[:200].casefold()))


@lru_cache(maxsize=4096)
def words_of(label: str) -> str:
    """A heading or label as lower-case words, however they were joined."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|I[Dd]$|URL)", " ", label[:200])
    return " ".join(re.findall(r"[^\W_]+", parted.casefold()))


@lru_cache(maxsize=16_384)
def says(heading: str, stems: str) -> bool:
    """Whether a word of the heading starts with one of these."""
    return bool(stems and re.search(rf"(?<![a-z])(?:{stems})", words_of(heading)))


@lru_cache(maxsize=4096)
def name_of(heading: str) -> str:
    """What a heading is looked up under. `Time (UTC)` and `brands_json` lose their tails."""
    if SPREAD in heading:
        return squeezed(heading.partition(SPREAD)[0]).rstrip("0123456789").removesuffix("s") + "s"
    name = squeezed(re.sub(r"(?<=\w)\s+[(\[][^()]*[)\]]\s*$", "", heading[:200]))
    return name.removesuffix("json") or name


def fills(role: str, heading: str) -> bool:
    """Whether the heading is familiar for the role."""
    return name_of(heading) in RUN_ROLES[role].names


def suits(role: str, heading: str) -> bool:
    """Whether it is familiar for the role, or hints at it."""
    own = RUN_ROLES[role]
    return fills(role, heading) or (says(heading, own.hint) and not says(heading, own.unless))


def worded(role: str) -> str:
    """A role as the page labels it, for use within a sentence."""
    return ALL_ROLES[role].label.partition(",")[0].lower() if role in ALL_ROLES else role
