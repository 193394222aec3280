import pytest

from askagain.dataset.idle_roles import idle_roles
from askagain.model.study import Brand, SourceRole
from builders import coded, dataset


def problems(*roles):
    runs = [coded("A", cites=["g2.com/best"])]
    brands = (Brand("A", domains=("www.a.com",)),)
    return list(idle_roles(dataset(runs, target="A", brands=brands, sources=roles)))


def after(action):
    return [(one["domain"], one["role"]) for one in action.edit["sources"]]


@pytest.mark.parametrize("written", ["G2", "g2", "*.g2.com"])
def test_a_name_is_offered_the_domain_that_it_stands_for(written):
    (problem,) = problems(SourceRole(written, "compares"))
    assert "no effect" in problem.message and problem.column == "sources[0].domain"
    assert [after(action) for action in problem.actions] == [[("g2.com", "compares")], []]


@pytest.mark.parametrize("written", ["www.g2.com", "https://G2.com/"])
def test_two_roles_for_one_site_are_put_to_the_user(written):
    (problem,) = problems(SourceRole("g2.com", "compares"), SourceRole(written, "unrelated"))
    kept = [after(action) for action in problem.actions]
    assert kept == [[("g2.com", "compares")], [(written, "unrelated")]]


@pytest.mark.parametrize("written", ["co.uk", "a.com", "blog.a.com/post", "Some Review Site"])
def test_other_roles_that_cannot_apply(written):
    (problem,) = problems(SourceRole(written, "mentions"))
    assert [after(action) for action in problem.actions] == [[]]


def test_roles_for_a_prompt_a_path_or_a_site_not_yet_cited_are_in_order():
    assert not problems(
        SourceRole("g2.com", "mentions"),
        SourceRole("g2.com", "compares", "p1"),
        SourceRole("g2.com/best", "unrelated"),
        SourceRole("later.com", "validates"),
    )
