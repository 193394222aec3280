"""The client report after its first screen. It says “answers” for runs, and avoids jargon."""

FOR_CLIENTS = {
    "title": "{target} in AI answers",
    "title_alone": "Brands in AI answers",
    "synthetic": "Synthetic example",
    "filtered": "Filtered",
    "market": "The rates include {others:prompt|prompts} for which {target} is never named[, and "
    "rivals such as {rival} seldom are].",
    "comment": "Our comment",
    "comment_from": "Comment from {agency}",
    # Wins and losses
    "contests": "Wins, losses and rivals",
    "main_rival": "The main rival is {rival}.",
    "rival_ahead": "It is clearly ahead of {target}[ on {engines:list}].",
    "rival_level": "The two are too close to call[ on {engines:list}].",
    "rival_behind": "{target} is clearly ahead of it[ on {engines:list}].",
    "brands": "Share of answers that name each brand",
    "brand": "Brand",
    "was": "was {before:share}",
    "first_rows": "These are the first {shown} of {rows}.",
    "groups": "All groups",
    "losses": "Prompts that rivals win",
    "wins": "Prompts that {target} wins",
    "least_named": "Prompts for which {target} is named least",
    "most_named": "Prompts for which {target} is named most",
    "prompt_counts": "Each figure is the answers that name {target}, out of all answers. With few "
    "answers, a single row can be chance.",
    "count": "{hits} of {total}",
    # What is said
    "said": "What the answers say",
    "wrong": "Figures that are wrong",
    "rival_card": "The main rival, {rival}",
    "describes": "This describes the answers, and does not say why they name it.",
    # Changes
    "changes": "What changed",
    "shift": "[On {engine}, ]the same prompts went from {split.before:share} to "
    "{split.after:share} at about {since:day}.",
    "moved_most": "“{text}” moved most, from {before:share} to {after:share}.",
    # Sources and steps
    "sources": "Sources",
    "traffic": "Crawlers and visitors",
    "openings": "Pages that are cited where {target} is missing",
    "most_cited": "The sites cited most",
    "own_pages": "{target}'s own pages",
    "page": "Page",
    "site": "Site",
    "kind": "Kind",
    "cited": "Answers citing it",
    "missed": "Rival named instead",
    "without": "Without {target}",
    "unread": "The pages themselves were not read, and some may mention {target} already.",
    "kind_publisher": "Article",
    "kind_community": "Forum, social or video",
    "kind_listing": "Reviews or shop",
    "kind_reference": "Reference",
    "kind_rival": "A provider's site",
    "kind_site": "Other site",
    "actions": "What to do next",
    # The trial and quotes
    "trial": "Did the page change work?",
    "trial_targets": "Prompts it was meant for",
    "trial_controls": "Comparison prompts",
    "trial_effect": "Effect in points (likely)",
    "then": "{before}, then {after}",
    "effect": "{effect} ({low} to {high})",
    "trial_rates": "Rates are before and after the change. The effect allows for where each group "
    "started.",
    "quotes": "In the engines' words",
    "quote_title": "“{text}”",
    "quote": "[{engine}, ][{day:date}: ]one answer, chosen as an example.",
    # Method and limits
    "method": "Method and limits",
    "question_heading": "The question",
    "how_heading": "How it was measured",
    "how": "A prompt is a question put to an AI engine. Engines answer it differently each time, "
    "so each figure is a share of many answers. Every prompt counts equally, and failed attempts "
    "are left out. Only the labelled average mixes engines' rates.",
    "sure_heading": "How sure it is",
    "sure": "“Likely” marks a 95% interval for these prompts on these days.",
    "sure_of_change": "“Up” and “down” are said only of a change that has lasted and is beyond "
    "chance. A false alarm is still possible, in up to one quarter in ten. The previous period is "
    "counted on "
    "the same prompts.",
    "apart_heading": "About the data",
    "limits_heading": "What it cannot show",
    "limits": "Other prompts would give other figures, and places depend on which brands are "
    "compared. The widest gaps are partly luck. Mentions are neither sales nor market "
    "share. A cited page need not be why a brand is named, and no step is sure to work.",
    "record_heading": "For the record",
    "stand_ins": "The rivals are the brands named most on prompts where {target} appears.",
    "listed": "Brands come from a list supplied with each answer, which may differ from its text.",
    "schedule": "Schedule: {schedule}.",
    "eligibility": "Eligibility rule: {eligibility}.",
    "recommendation": "Recommendation rule: {recommendation}.",
    "timezone": "Days are in the time zone {timezone}.",
    "roll_up": "A product counts for its parent brand.",
    "first_mention": "An answer without a numbered list ranks brands by their first mention.",
    "decisions": "A reviewer made {decisions:decision|decisions} on what an answer names.",
    "checks": "Whether {target} is recommended was read in {checks:answer|answers} drawn "
    "at random.",
    "locked": "The study's design was fixed on {day:date}.",
    "changed_since": "The study's design was fixed on {day:date}, and has changed since.",
    "made_with": "Made with askagain {version}.",
    # The full table
    "table": "Appendix: the full table",
    "by_week": "Every prompt on every engine, by the period in which it was asked.",
    "table_rates": "Each rate is for {target}, with its 95% interval in small figures.",
    "unclassified": "“Third party cited” leaves out sites that have not been classified, so it may "
    "be too low.",
    "jaccard": "Source Jaccard is the median overlap in sources from one answer to the next.",
    "empty_agree": "Two answers that both cite nothing score 1.",
    "versions": "Figures of different versions are not comparable. A dash stands for no figure.",
    "names_brand": "names the brand",
    "head_period": "Period",
    "head_valid": "Valid answers",
    "head_own": "Own site cited",
    "head_third_party": "Third party cited",
    "head_jaccard": "Source Jaccard",
    "head_sites": "Sites cited",
    "head_access": "Access",
    "head_version": "Version",
    "head_roster": "Roster",
    "head_parser": "Parser",
    "blocked": "[{some} of {pages} pages ]blocked",
    "not_fetched": "[{some} of {pages} pages ]not fetched",
    "fetched": "[{some} of {pages} pages ]fetched",
    "allowed": "[{some} of {pages} pages ]allowed",
    "new_version": "A new version begins on {day:date}[ on {engine}][ for {prompt}][: {note}].",
}
SENTENCES = FOR_CLIENTS | {
    "plain": "These runs give no leaderboard, as the Overview explains. So this file holds your "
    "own views, in an analyst's words, and your additions are not in it.",
}
