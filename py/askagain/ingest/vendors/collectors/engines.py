"""The labels of consumer products."""

OVERVIEW, AI_MODE = "Google AI Overview", "Google AI Mode"
CHATGPT, CLAUDE, PERPLEXITY = "ChatGPT", "Claude", "Perplexity"
_SITES = {
    "chatgpt.com": CHATGPT,
    "chat.openai.com": CHATGPT,
    "claude.ai": CLAUDE,
    "perplexity.ai": PERPLEXITY,
    "gemini.google.com": "Gemini",
    "copilot.microsoft.com": "Copilot",
    "grok.com": "Grok",
}


def engine_at(url: str) -> str:
    """The product that has this address, or "" if none does."""
    host, _, rest = url.partition("://")[2].removeprefix("www.").partition("/")
    if host.startswith("google.") and ("udm=50" in rest or rest.startswith("aimode")):
        return AI_MODE
    return _SITES.get(host.partition("?")[0], "")
