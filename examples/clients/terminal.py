"""A Wardbell terminal in Python, on the standard library alone.

Set WARDBELL_URL, WARDBELL_LICENSE, WARDBELL_MAC and WARDBELL_LINE, then:

    python3 terminal.py unread
    python3 terminal.py acknowledge ALERT_ID SEQ
    python3 terminal.py follow
"""

import json
import os
import random
import sys
import time
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SILENCE_SECONDS = 40
NOTICE = "alertId seq event level summary patient { bedNo }"


class Refused(Exception):
    pass


def post(query, variables, token=None, accept="application/json"):
    headers = {"Content-Type": "application/json", "Accept": accept}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    body = json.dumps({"query": query, "variables": variables}).encode()
    try:
        return urlopen(Request(os.environ["WARDBELL_URL"], body, headers), timeout=SILENCE_SECONDS)
    except HTTPError as refusal:
        raise Refused(refusal.read().decode()) from None


def data_of(text):
    answer = json.loads(text)
    if "errors" in answer:
        raise Refused(answer["errors"])
    return answer["data"]


def request(query, variables, token=None):
    with post(query, variables, token) as response:
        return data_of(response.read())


def get_token():
    query = """mutation ($license: String!, $mac: String!, $line: String!) {
        issueTerminalToken(license: $license, mac: $mac, productLine: $line) { token }
    }"""
    licence = {name: os.environ[f"WARDBELL_{name.upper()}"] for name in ("license", "mac", "line")}
    return request(query, licence)["issueTerminalToken"]["token"]


def show(notice):
    bed = (notice["patient"] or {}).get("bedNo") or "-"
    print(notice["alertId"], notice["seq"], notice["event"], notice["level"], bed, notice["summary"])


def unread():
    query = "{ unreadNotices(first: 200) { nodes { %s } } }" % NOTICE
    for notice in request(query, {}, get_token())["unreadNotices"]["nodes"]:
        show(notice)


def acknowledge(alert_id, seq):
    query = "mutation ($id: ID!, $seq: Int!) { acknowledgeAlert(id: $id, seenSeq: $seq) { state } }"
    print(request(query, {"id": alert_id, "seq": int(seq)}, get_token())["acknowledgeAlert"]["state"])


def feed_events(token, cursor):
    query = "subscription ($after: Int) { feed(afterSeq: $after) { type cursor notices { %s } } }" % NOTICE
    with post(query, {"after": cursor}, token, "text/event-stream") as stream:
        heard_at = time.monotonic()
        for line in stream:
            if line.startswith(b"data: {"):
                heard_at = time.monotonic()
                yield data_of(line.removeprefix(b"data:"))["feed"]
            # Keep-alive comments show that the link is up, not that the feed is.
            elif time.monotonic() - heard_at > SILENCE_SECONDS:
                return


def follow():
    cursor = None
    while True:
        try:
            token = get_token()
            for event in feed_events(token, cursor):
                if event["type"] == "SNAPSHOT":
                    print("SNAPSHOT")
                for notice in event["notices"]:
                    show(notice)
                cursor = event["cursor"]
                request("mutation ($cursor: Int!) { confirmDelivery(cursor: $cursor) }", {"cursor": cursor}, token)
        except (OSError, HTTPException, ValueError, Refused) as error:
            print(error, file=sys.stderr)
        print("OFFLINE")
        time.sleep(random.uniform(1, 3))


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    match sys.argv[1:]:
        case ["unread"]:
            unread()
        case ["acknowledge", alert_id, seq]:
            acknowledge(alert_id, seq)
        case ["follow"]:
            follow()
        case _:
            sys.exit(__doc__)
