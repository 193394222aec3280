"""Whom a row speaks of, where a file has a column of clients or a heading such as `acme_named`."""

from collections.abc import Iterator, Mapping, Sequence

from askagain.coding.brands.catalogue import Catalogue
from askagain.coding.brands.endings import unadorned
from askagain.coding.matcher.terms import spelling
from askagain.ingest.ledger import quoted
from askagain.model.grouping import by_key
from askagain.model.problem import Action, Problem, question
from askagain.model.run import Run
from askagain.model.wording import listing

_MOST_BUTTONS = 12


def brands_of_clients(labels: Sequence[str], catalogue: Catalogue) -> dict[str, str | None]:
    """Each label's brand: by its name, or by a form of it that matches no other label."""
    found = {label: catalogue.declared(label) for label in labels}
    by_form = by_key(
        (spelling(form), label)
        for label, brand in found.items()
        for form in (label.replace("_", ""), unadorned(label))
        if brand is None
    )
    sites = by_key((brand, host.partition(".")[0]) for (host, _), brand in catalogue.sites.items())
    for brand in sorted(set(catalogue.names) - set(found.values())) if by_form else ():
        forms = [*map(spelling, (brand, unadorned(brand), brand.split()[0])), *sites.get(brand, ())]
        alike = {label for form in forms for label in by_form.get(form, ()) if not found[label]}
        if len(alike) == 1:
            found[alike.pop()] = brand
    return found


def ask_of_clients(
    runs: Sequence[Run], clients: Mapping[str, str | None], catalogue: Catalogue
) -> Iterator[Problem]:
    """Asks which client is the target, if none is known to be and that changes the counts."""
    unknown = [label for label, brand in clients.items() if brand is None]
    if not catalogue.target or not unknown or catalogue.own.intersection(clients.values()):
        return
    own = [run for run in runs if run.details.get("client") in unknown]
    if len(clients) > 1 or any(run.target_named is not None and not run.answer for run in own):
        target, named = catalogue.target, listing(list(map(quoted, unknown)), 5)
        yield question(
            Problem(
                f"These rows speak of {named}. Which of them is {target}?"
                if unknown[1:]
                else f"These rows say whether {named} was named. Is that {target}?",
                f'Map its label to "{target}" under client_names in the study.',
                own[0].file or None,
                own[0].row or None,
                code="client",
                topic=target,
            ),
            *(
                Action(f"{quoted(label, 30)} is {target}", {"client_names": {label: target}})
                for label in unknown[:_MOST_BUTTONS]
            ),
            as_read="None of them" if unknown[1:] else "No",
        )
