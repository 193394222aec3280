"""What an analyst would otherwise run: search for the brand names, and count the cited pages."""

import json
import re
import sys
from pathlib import Path

import pandas as pd

answers = pd.read_csv(sys.argv[1])
brands = json.loads(Path(sys.argv[2]).read_text("utf-8"))["brands"]
brand_of = {name.lower(): one["name"] for one in brands for name in [one["name"], *one["aliases"]]}
# One search for all names: a search for each brand takes several times as long.
names = "|".join(map(re.escape, sorted(brand_of, key=len, reverse=True)))
found = answers["answer"].str.lower().str.findall(rf"\b(?:{names})\b").explode().map(brand_of)
named = answers[["engine"]].join(found.rename("brand")).reset_index().drop_duplicates()
print(pd.crosstab(named["brand"], named["engine"]) / answers["engine"].value_counts())
print(answers["citations"].str.split("|").explode().value_counts().head(20))
