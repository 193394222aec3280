from askagain.coding.brands import suggestions
from askagain.coding.brands.suggestions import likely_duplicates, untracked_brands
from askagain.model.run import Run
from askagain.model.study import Brand, Study


def test_likely_duplicates_come_commonest_first():
    counts = {"Acme Inc.": 2, "Acme": 9, "acme.com": 1, "Blue-Sky": 20, "BlueSky": 30}
    counts |= {"Quillmoor": 3, "Quilmoor": 1, "Corvé": 1, "The Corve Company": 1}
    assert likely_duplicates(counts) == [
        ("BlueSky", "Blue-Sky"),
        ("Acme", "Acme Inc.", "acme.com"),
        ("Quillmoor", "Quilmoor"),
        ("Corvé", "The Corve Company"),
    ]


def test_different_products_are_not_duplicates():
    names = ["Acme", "Acme CRM", "Acne", "C", "C++", "Tallyvane 14", "Tallyvane 15", "ガス", "カス"]
    assert likely_duplicates(dict.fromkeys(names, 1)) == []


def answers(*texts):
    return [Run("p", "e", str(number), answer=text) for number, text in enumerate(texts)]


def test_untracked_brands_come_from_bold_text_headings_and_list_leads():
    runs = answers(
        "## Top Picks\n1. **Oxbill** – cheap\n   - **Pros:** fast\n2. **Acme Cloud**\n**Oxbill**",
        "### Best overall: Penny Quay\n- Oxbill: cheap\n- Check the price first\n**Pricing**",
        "1. [Fennwick](https://x.example) is new\n**Very fast** and **$5**",
    )
    found = untracked_brands(runs, Study(brands=(Brand("Acme"),)))
    assert found == [("Oxbill", 2), ("Fennwick", 1), ("Penny Quay", 1)]


def test_a_sample_is_scaled_up_and_ignores_row_order(monkeypatch):
    monkeypatch.setattr(suggestions, "SAMPLE_SIZE", 5_000)
    runs = answers(*(f"**{'Oxbill' if n % 4 else 'Fennwick'}** case {n}" for n in range(1_000)))
    found = untracked_brands(runs, Study())
    assert found == untracked_brands(runs[::-1], Study())
    assert abs(dict(found)["Oxbill"] - 750) < 80
