"""Whose model answered. Many makers share a format, so only the model's id can say."""

import re
from functools import lru_cache

OPENAI, ANTHROPIC, GEMINI = "OpenAI API", "Anthropic API", "Gemini API"
PERPLEXITY, XAI = "Perplexity API", "xAI API"
# Words in each maker's model ids. If an id has several, its first one decides.
_WORDS = {
    OPENAI: "openai gpt chatgpt codex davinci",
    ANTHROPIC: "anthropic claude",
    GEMINI: "google gemini gemma",
    PERPLEXITY: "perplexity sonar pplx",
    XAI: "xai grok",
    "DeepSeek API": "deepseek",
    "Mistral API": "mistral mistralai mixtral magistral ministral codestral pixtral devstral",
    "Meta API": "meta llama",
    "Qwen API": "qwen qwq alibaba",
    "Moonshot API": "moonshot moonshotai kimi",
    "Z.ai API": "zai glm zhipu",
    "Cohere API": "cohere command",
    "Amazon API": "amazon nova",
    "Microsoft API": "microsoft phi",
    "MiniMax API": "minimax",
    "Baidu API": "baidu ernie",
    "Groq API": "compound",
}
_MAKERS = {word: maker for maker, words in _WORDS.items() for word in words.split()}
_PLACEHOLDERS = ("model", "models", "test", "default", "auto", "chat", "computer", "text")


@lru_cache(maxsize=1024)
def maker_of(model: str, otherwise: str) -> str:
    """The model's engine. An unknown id gives "<First word> API", a placeholder `otherwise`."""
    name = model[:200].casefold()
    words = re.findall(r"[a-z]+", name.replace("x-ai/", "xai/").replace("z-ai/", "zai/"))
    if "sonar" in words:  # the early ones were named after the Llama that they were built on
        return PERPLEXITY
    if maker := next((_MAKERS[word] for word in words if word in _MAKERS), None):
        return maker
    family = next(iter(words), "")
    return (
        f"{family.capitalize()} API"
        if len(family) > 2 and family not in _PLACEHOLDERS
        else otherwise
    )
