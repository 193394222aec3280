"""The calculator's example and its result, which the page draws before Python has started."""

import json

from askagain.bridge.requests import handle
from askagain.model.progress import silent

EXAMPLE = """run_id,brands
run 1,Alderly|Brightloom|Cobaltine
run 2,Alderly|Brightloom|Cobaltine
run 3,Alderly|Brightloom|Dunewell
run 4,Brightloom|Cobaltine|Dunewell
run 5,Alderly|Brightloom|Cobaltine"""


def example_result() -> object:
    """By the very requests that the page would make."""
    source = {"slot": "calculator", "files": ["example"], "study": {"synthetic": True}}
    file = {"id": "example", "name": "Runs", "pasted": True, "size": len(EXAMPLE)}
    store = {"op": "store", "files": [file]}
    answer = {"op": "answer", "query": {"view": "stability", "source": source}}
    for request in (store, answer):
        reply, _ = handle(json.dumps({**request, "held": ["example"]}), EXAMPLE.encode(), silent)
    return json.loads(reply)["value"]
