"""GA4, Search Console, Bing and sitemaps."""

import gzip
import io
from datetime import date

import pytest
import xlsxwriter

from askagain.collect.start import Outline, outlined
from askagain.model.problem import InputError
from askagain.model.study import Period
from askagain.model.table import Missing
from reports import report
from site_files import ANSWERS, console_zip, line, rows, site_of, told, visited, zipped

RULE = "# " + "-" * 40
HEADINGS = "Session source / medium,Landing page + query string,Active users,Sessions"
SESSIONS = """,,90,140,Grand total
chatgpt.com / referral,/a,5,7
chatgpt.com / (not set),/a?utm_source=chatgpt.com,2,3
chatgpt.com / referral,/b/,5,"1,004"
perplexity / (not set),(not set),1,2
google / organic,/a,70,100
"""
COUNTED = {
    ("ChatGPT", "a.example/a"): 10,
    ("ChatGPT", "a.example/b"): 1004,
    ("Perplexity", Missing("not given")): 2,
}


def ga4(body=SESSIONS, headings=HEADINGS, days=("20260301", "20260331")):
    dates = f"# Start date: {days[0]}\n# End date: {days[1]}"
    return f"{RULE}\n# Traffic\n{RULE}\n{dates}\n{headings}\n{body}"


@pytest.mark.parametrize(
    "content",
    [
        ga4(),
        f"{RULE}\n# 20260301-20260331\n{RULE}\n\n{HEADINGS}\n{SESSIONS}",
        ga4(headings="Sitzung – Quelle/Medium,Landingpage + Abfragestring,Nutzer,Sitzungen"),
        ga4(headings="Source/Support de la session,Page de destination,Utilisateurs,Sessions"),
        ga4(headings="Fuente/medio de la sesión,Página de destino,Usuarios,Sesiones"),
        ga4("0,4\n\n", "Nth day,Active users") + ga4(),
        gzip.compress(ga4().encode()),
        gzip.compress(ga4().encode()[:-20]) + gzip.compress(ga4().encode()[-20:]),
        zipped({"download.csv": ga4()}),
    ],
)
def test_sessions_add_up_over_landing_pages_and_users_are_not_read(content):
    space = site_of(content)
    assert visited(space, "GA4") == COUNTED
    assert "GA4 has 1,016 sessions from AI engines, most from ChatGPT, 1 March to 31 March" in told(
        space
    )


@pytest.mark.parametrize(
    "headings",
    [
        "Session source / medium,Landing page,Active users,Total users",
        "First user source / medium,Landing page,Active users,Sessions",
        "Session source / medium,Page path and screen class,Active users,Sessions",
    ],
)
def test_what_does_not_add_up_to_sessions_is_refused(headings):
    with pytest.raises(InputError, match="no table of sessions by their source"):
        site_of(ga4(headings=headings))


def test_exports_count_once_for_the_days_that_they_share():
    april = ga4("chatgpt.com / referral,/a,1,5", days=("20260401", "20260430"))
    assert visited(site_of(ga4(), ga4()), "GA4") == COUNTED
    assert visited(site_of(ga4(), april), "GA4")["ChatGPT", "a.example/a"] == 15
    assert "shares days with another export" in told(site_of(ga4(), ga4()))

    def daily(first, last):
        body = "".join(f"202603{day:02},claude.ai,2\n" for day in range(first, last + 1))
        return ga4(body, "Date,Session source,Sessions", (f"202603{first:02}", f"202603{last:02}"))

    assert list(visited(site_of(daily(1, 10), daily(6, 20)), "GA4").values()) == [40]
    period = Period(date(2026, 3, 2), date(2026, 3, 8))
    [row] = rows(site_of(daily(1, 10), daily(6, 20), period=period), "visits")
    assert (row["visits"], row["start"], row["end"]) == (14, period.start, period.end)


def test_a_log_and_ga4_are_never_added_up():
    runs = (
        ANSWERS + "p,ChatGPT,2026-03-02,Try A.,https://a.example/a\np,AI Mode,2026-03-02,Try A.,\n"
    )
    space = site_of(runs, ga4(), line("/a", referrer="https://chatgpt.com/"))
    found = {
        r["engine"]: (r["visits"], r["sessions"])
        for r in rows(space, "doors")
        if r["page"].endswith("/a")
    }
    assert found == {"ChatGPT": (1, 10), "AI Mode": (Missing("cannot be told"),) * 2}
    assert report(space).tables["site_engines"][1][-2:] == ["1", "1,014"]


def test_findings_of_pages_that_are_cited_or_fetched_and_no_more():
    runs = ANSWERS + "".join(
        f"p{at},ChatGPT,2026-03-02,Try A.,https://a.example/a\n" for at in range(60)
    )
    log = "".join(line("/b", "ChatGPT-User/1.0", second=at) for at in range(212))
    words = told(site_of(runs, log))
    assert "a.example/a is cited in 60 answers, and got no visit" in words
    assert "a.example/b was fetched for users 212 times" in words
    assert "OAI-SearchBot fetched no page on the 1 day that the log covers" in words
    for unseen in (log.replace("/Mar/", "/Jan/"), log.replace("203.0", "docs.a.example:443 203.0")):
        assert "got no visit" not in told(site_of(runs, unseen))


FIGURES = "Clicks,Impressions,CTR,Position"
PERFORMANCE = {
    "Chart": f"Date,{FIGURES}\n2026-03-01,1,30,3.3%,2\n2026-03-02,0,12,,",
    "Pages": f"Top pages,{FIGURES}\nhttps://a.example/a,1,40,2%,2\nhttps://a.example/a#x,0,9,0%,2",
    "Queries": f"Top queries,{FIGURES}\na login,1,90,1%,1\nhow do i send an invoice,0,7,0%,9\n"
    "welche app ist gut,0,11,0%,9",
    "Countries": f"Country,{FIGURES}\nPeru,1,42,2%,2",
    "Filters": "Filter,Value\nSearch type,Web",
}


def workbook(tables):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_numbers": True}) as book:
        for name, text in tables.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(text.splitlines()):
                sheet.write_row(at, 0, row.split(","))
    return file.getvalue()


def french(text):
    return text.replace("Clicks", "Clics").replace("Top queries", "Requêtes les plus fréquentes")


@pytest.mark.parametrize(
    "files",
    [
        [console_zip(**PERFORMANCE)],
        [console_zip(**PERFORMANCE)] * 2,
        [console_zip(**{name[::-1]: french(text) for name, text in PERFORMANCE.items()})],
        [(f"{name}.csv", text) for name, text in PERFORMANCE.items()],
        [workbook(PERFORMANCE)],
    ],
)
def test_search_consoles_performance_in_any_wrapping(files):
    space = site_of(*files)
    found = [
        (row["subject"], row["amount"], row["start"].day, row["end"].day)
        for row in rows(space, "consoles")
    ]
    assert found == [("a.example/a", 40, 1, 2)]
    assert "The site had 42 impressions in Google's search" in told(space)
    assert [tuple(row.values())[:2] for row in rows(space, "questions")] == [
        ("welche app ist gut", 11),
        ("how do i send an invoice", 7),
    ]


def test_a_question_enters_the_roster_with_its_origin_beside_the_prompts_that_were_run():
    files = ANSWERS + "Which app?,E,2026-03-02,Try A.,\n", console_zip(**PERFORMANCE)
    loaded = site_of(*files).loaded
    outline = Outline(prompts="welche app ist gut", origin="Search Console")
    study = outlined(loaded.study, loaded.everything, outline)
    assert [one.origin for one in study.roster] == ["", "Search Console"]
    assert [row["is_asked"] for row in rows(site_of(*files, study=study), "questions")] == [
        True,
        False,
    ]


def test_another_sites_export_is_left_out_whole():
    space = site_of(console_zip(**PERFORMANCE), domains=("b.example",))
    assert not rows(space, "questions") and "42" not in told(space)
    assert "a.example is not among the domains" in told(space)


@pytest.mark.parametrize(
    ("issue", "indexed"),
    [
        ("", [True]),
        ("Issue,Discovered – currently not indexed", [False]),
        ("Problem,Gecrawlt – zurzeit nicht indexiert", [False]),
        ('Issue,"Indexed, though blocked by robots.txt"', [True]),
        ("Issue,Page with redirect", []),
        ("Issue,Alternate page with proper canonical tag", []),
    ],
)
def test_the_reason_of_an_indexing_export(issue, indexed):
    metadata = f"Property,Value\nSitemap,All known pages\n{issue}"
    export = console_zip(
        Table="URL,Last crawled\nhttps://a.example/a,1970-01-01", Metadata=metadata
    )
    assert [row["indexed"] for row in rows(site_of(export), "doors")] == indexed


def test_pages_that_the_site_itself_keeps_out_are_no_finding():
    table, metadata = (
        "URL,Last crawled\nhttps://a.example/tag/x,2026-01-01",
        "Property,Value\nIssue,Blocked by robots.txt",
    )
    space = site_of(console_zip(Table=table, Metadata=metadata))
    assert "has not indexed" not in told(space) and "drops out" not in told(space)
    assert rows(space, "not_indexed")[0]["reason"] == "Blocked by robots.txt"


def test_bings_search_figures_are_not_googles():
    words = told(
        site_of(
            "Date,Clicks,Impressions,Avg. CTR\n2026-03-01,1,213,0.5", console_zip(**PERFORMANCE)
        )
    )
    assert "213 impressions in Bing's search" in words and "42 impressions in Google's" in words


def test_a_list_of_pages_without_its_reason_is_refused():
    with pytest.raises(InputError, match="does not say whether they are indexed"):
        site_of("URL,Last crawled\nhttps://a.example/a,2026-03-02")


@pytest.mark.parametrize(
    "days", [("5/1/2026", "5/2/2026"), ("1/5/2026", "2/5/2026"), ("2026/5/1", "2026/5/2")]
)
def test_bings_days_are_read_in_either_order(days):
    body = "".join(f'"{day} 12:00:00 AM","3","1"\r\n' for day in days)
    space = site_of('\ufeff"Date","Citations","Cited Pages"\r\n' + body)
    assert "The site had 6 citations in Copilot, 1 May to 2 May 2026" in told(space)


def test_a_sitemaps_pages_are_unfetched_only_on_days_that_a_log_covers():
    urls = "".join(
        f"<url><loc>https://a.example/{page}</loc></url>" for page in ("a/", "b", "c?x=1")
    )
    sitemap = f'<?xml version="1.0"?>\n<urlset xmlns="http://www.sitemaps.org/0.9">{urls}</urlset>'
    assert rows(site_of(sitemap), "unfetched") == []
    space = site_of(
        gzip.compress(sitemap.encode()), line("/a", "bingbot/2.0") + line("/b", "GPTBot/1")
    )
    assert rows(space, "unfetched") == [{"page": "a.example/b"}]
    assert "1 was fetched by no search crawler, 2 March 2026" in told(space)
