"""The inputs behind the golden files that every browser must match."""

WORKED_EXAMPLE = "r1,A|B|C\nr2,A|B|C\nr3,A|B|D\nr4,B|C|D\nr5,A|B|C"
LISTS = "A: Alpha, Beta, Gamma\nB: Beta, Gamma, Delta, Epsilon"
STUDY_VIEWS = {
    "Overview": "overview",
    "Sources": "sources",
    "Stability": "stability",
    "Agreement": "agreement",
    "Visibility": "rates",
    "Weekly report": "report",
    "Four doors": "doors",
    "Trial result": "trial",
}
