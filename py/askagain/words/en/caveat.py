"""Caveats on the figures of a selection."""

FOR_CLIENTS = {
    "undated": "{runs:answer has|answers have} no date, and so {runs:?is|are} in no period.",
    "undated_counted": "{runs:answer has|answers have} no date, and {runs:?is|are} counted with "
    "those of the days given.",
    "newer_failed": "No answer came after this period: {runs:attempt|attempts} failed "
    "({days:span}).",
    "model": "[On {engine}, ]the model changed. These figures are for {ours}[ ({days:span})], and "
    "leave out {runs:answer|answers} from {theirs}[ ({other_days:span})].",
    "version": "[On {engine}, ]the way of measuring changed. These figures are for version {ours}"
    "[ ({days:span})], and leave out {runs:answer|answers} of version {theirs}"
    "[ ({other_days:span})].",
    "both_rates": "{target} is named in {theirs.rate:share} of those, against {ours.rate:share} of "
    "the {ours.total:answer|answers} counted.",
    "more_versions": "{versions:more version is|more versions are} left out too.",
    "reworded": "{prompts:prompt was|prompts were} asked in more than one way ({prompts:list3}). "
    "Only the latest counts, which leaves out {runs:answer|answers}.",
    "branded": "Prompts that name {target} themselves are kept apart. On those it is named in "
    "{rates:list}.",
    "branded_rate": "{rate.hits} of {rate.total:answer|answers}[ on {engine}]",
    "all_branded": "Every prompt here names {target}, which makes a mention likely.",
    "absent": "Left out, for lack of answers to count in this period: {engines:list}.",
    "uneven": "Do not compare these engines' rates: they rest on different prompts ({sizes:list}).",
    "uneven_size": "{prompts} on {engine}",
    "shared": "On the {prompts:prompt|prompts} that all of them answered, {target} is named in "
    "{rates:list}.",
    "shared_rate": "{rate.rate:share} on {engine}",
    "equal_weight": "Each prompt counts equally, however many answers it has.",
    "chosen": "The prompts that are left out never name {target}, so this choice "
    "flatters its rate.",
    "part_period": "{missing} of the previous period's {prompts} prompts have no answer in this "
    "one. Changes are judged on the prompts that both have.",
    "no_mentions": "Whether {target} is named was not captured[ on {engines:list}].",
    "few_mentions": "Whether {target} is named was captured in only {parts:list}. The other "
    "answers are left out of its figures.",
    "no_citations": "Citations were not captured on {engines:list}.",
    "few_citations": "Citations were captured in only {parts:list}. The other answers are left out "
    "of every figure on citations.",
    "hidden_links": "Some links hide the site that they lead to, in {parts:list}. Answers with no "
    "other link are left out of the figures on citations. The rest may cite more than is counted.",
    "failed": "Many attempts failed, and are left out. An answer came in {parts:list}.",
    "part": "{some} of {runs}[ {which}][ on {engine}]",
    "verdict_only": "{runs:answer records|answers record} only whether {target} is named, and "
    "nothing of other brands.",
    "unobserved": "The data cannot show whether {brands:list} {brands:?is|are} named.",
}
SENTENCES = FOR_CLIENTS | {
    "lost": "Left out, since the answers are not open: {decisions:decision|decisions}.",
    "lock": "Changed since the study was locked: {parts:list}. These figures use the new design "
    "for all runs. Lock it again to record a new version.",
    "outside": "These figures are for the last four weeks, which leaves out "
    "{runs:earlier answer|earlier answers}.",
    "newer": "{runs:answer is|answers are} newer than this period, and left out.",
    "market": "{target} is named on only {named} of {asked} prompts, so the others may be outside "
    "its market. All are counted here; a focus on fewer flatters its rate.",
    "stand_ins": "No rival is tracked yet, so the brands named most on the target's prompts stand "
    "in.",
    "no_domain": "{target} has no domain yet, so its own pages count as outside ones.",
    "unclassified": "{share.hits} of {share.total:answer|answers} {share.hits:?cites|cite} a site "
    "without a role. The third-party rate leaves such sites out, so it may be too low.",
    "one_round": "No prompt was asked both before and within the last four weeks, so the answers "
    "are one round, and all days count.",
}
