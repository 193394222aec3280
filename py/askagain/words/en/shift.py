"""Lasting shifts. These sentences use whole percents, and never claim a cause."""

SENTENCES = {
    # In mentions
    "mention.lasting_rise": "[On {engine}, ]{target} has been named more often since about "
    "{since:day}: up about {points:point|points} (likely {least:whole} to {most:whole}).",
    "mention.lasting_fall": "[On {engine}, ]{target} has been named less often since about "
    "{since:day}: down about {points:point|points} (likely {least:whole} to {most:whole}).",
    "mention.new_rise": "To watch[ on {engine}]: a possible rise in how often {target} is named, "
    "of about {points:point|points} since {since:day}.",
    "mention.new_fall": "To watch[ on {engine}]: a possible fall in how often {target} is named, "
    "of about {points:point|points} since {since:day}.",
    "mention.passing": "[On {engine}, ]the week of {odd_week:day} stands out in "
    "how often {target} is named, but the change has not lasted.",
    "mention.none": "[On {engines:list}, ]no lasting change was found in "
    "how often {target} is named.",
    "mention.one_week": "[On {engines:list}, ]one week of answers cannot show a change in how "
    "often {target} is named.",
    "mention.few_prompts": "[On {engine}, ]too few prompts were repeated to show a change in "
    "how often {target} is named.",
    # In citations of the target's site
    "own_citation.lasting_rise": "[On {engine}, ]{target}'s own site has been cited more often "
    "since about {since:day}: up about {points:point|points} (likely {least:whole} to "
    "{most:whole}).",
    "own_citation.lasting_fall": "[On {engine}, ]{target}'s own site has been cited less often "
    "since about {since:day}: down about {points:point|points} (likely {least:whole} to "
    "{most:whole}).",
    "own_citation.new_rise": "To watch[ on {engine}]: a possible rise in how often {target}'s own "
    "site is cited, of about {points:point|points} since {since:day}.",
    "own_citation.new_fall": "To watch[ on {engine}]: a possible fall in how often {target}'s own "
    "site is cited, of about {points:point|points} since {since:day}.",
    "own_citation.passing": "[On {engine}, ]the week of {odd_week:day} stands out in "
    "how often {target}'s own site is cited, but the change has not lasted.",
    "own_citation.none": "[On {engines:list}, ]no lasting change was found in "
    "how often {target}'s own site is cited.",
    "own_citation.one_week": "[On {engines:list}, ]one week of answers cannot show a change in how "
    "often {target}'s own site is cited.",
    "own_citation.few_prompts": "[On {engine}, ]too few prompts were repeated to show a change in "
    "how often {target}'s own site is cited.",
    # Sentences that follow either kind
    "sides": "[On {engine}, ]the same {split.prompts} prompts went from {split.before:share} to "
    "{split.after:share}.",
    "not_repeated": "It is not yet confirmed.",
    "had_risen": "The earlier weeks were not level: it had risen from {split.before:share} to "
    "{split.after:share} at about {day:day}.",
    "had_fallen": "The earlier weeks were not level: it had fallen from {split.before:share} to "
    "{split.after:share} at about {day:day}.",
    "follows_shift": "It follows an earlier shift at about {day:day}.",
    "follows_version": "Answers before {day:day} were measured in another way, and are not "
    "compared.",
    "reworded": "Earlier versions of {prompts:prompt|prompts} are not compared.",
    "sees_nothing": "These prompts and answers are too few to show even a large one.",
    "could_see": "A shift of {points:point|points} over the last {weeks} weeks would probably have "
    "shown; a smaller one could be missed.",
    "could_see_week": "A shift of {points:point|points} in the last week would probably have "
    "shown; a smaller one could be missed.",
    "could_see_by_engine": "A shift of {least} to {points} points, by engine, over the last "
    "{weeks} weeks would probably have shown; a smaller one could be missed.",
    "could_see_by_engine_week": "A shift of {least} to {points} points, by engine, in the last "
    "week would probably have shown; a smaller one could be missed.",
    # Labels
    "lasting_rise": "Up {points:point|points} since about {since:day}",
    "lasting_fall": "Down {points:point|points} since about {since:day}",
    "lasting_rise_turned": "Up {points:point|points} since about {since:day}, after a fall",
    "lasting_fall_turned": "Down {points:point|points} since about {since:day}, after a rise",
    "new_rise": "To watch: a possible rise since {since:day}",
    "new_fall": "To watch: a possible fall since {since:day}",
    "passing": "One unusual week, no lasting change",
    "none": "No lasting change found",
    "one_week": "Too few weeks to compare",
    "few_prompts": "Too few prompts",
    # Beside a trend
    "other_prompts": "The prompts answered[ on {engines:list6}] change at {days:list4}, which "
    "moves the lines by itself. Lasting changes are judged on the same prompts before and after.",
    "day": "{day:day}",
    "band": "Unbranded prompts. The band is the 95% interval for these prompts.",
    "band_and_rivals": "Unbranded prompts. The band is the 95% interval for these prompts. Of "
    "{rivals} rivals, the {drawn} named most in the period are drawn.",
}
