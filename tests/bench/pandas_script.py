"""What an analyst would otherwise run: search for the brand names, and count the cited pages."""

import json
import re
import sys
from pathlib import Path

import pandas as pd

answers = pd.read_csv(sys.argv[1])
brands = json.loads(Path(sys.argv[2]).read_text("utf-8"))["brands"]
for brand in brands:
    names = "|".join(map(re.escape, [brand["name"], *brand["aliases"]]))
    answers[brand["name"]] = answers["answer"].str.contains(rf"\b(?:{names})\b", case=False)
print(answers.groupby("engine")[[brand["name"] for brand in brands]].mean().T)
print(answers["citations"].str.split("|").explode().value_counts().head(20))
