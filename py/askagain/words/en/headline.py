"""The headline: an opening, and perhaps bad news after it."""

SENTENCES = FOR_CLIENTS = {
    "own": "{text}",
    "alone": "{first}",
    "and": "{first}, and {second}",
    "but": "{first}, but {second}",
    "plain": "How often AI answers name the brand[ {target}]",
    "on_named": "on {engines:list}",
    "on_some": "on {count} of {among} engines",
    # Without a target
    "nobody": "No answer names any of the brands compared",
    "one_leader": "{brands:list} is named most",
    "leaders": "{brands:list3} are named most",
    # Openings
    "warned": "Answers warn against {target}[: “{quote}”]",
    "seems_warned": "Answers seem to warn against {target}[: “{quote}”]",
    "never": "No answer names {target}[ {where}]",
    "up": "{target} is gaining[ {where}]",
    "down": "{target} is losing ground[ {where}]",
    "mixed": "{target} is gaining {up} and losing ground {down}",
    "first": "{target} leads its rivals[ {where}]",
    "few_prompts": "{target} is named for {named} of {asked} prompts",
    "rate": "{target} is named in {rate:share} of answers[ on {engine}]",
    "rates": "{target} is named in {low:share} to {high:share} of answers[ {where}]",
    "best_and_worst": "{target} is named in {high:share} of answers on {best} and {low:share} "
    "on {worst}",
    # Bad news
    "missing": "is missing {where}",
    "missing_alone": "{target} is missing from the answers {where}",
    "leads_alone": "{rival} is named more than {target}[ {where}]",
    "leads_group": "{rival} leads on “{group}”",
    "leads": "{rival} is ahead[ {where}]",
}
