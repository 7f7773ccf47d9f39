#!/usr/bin/env bash
# A Wardbell terminal in curl and jq, for trying the API by hand.
#
# Set WARDBELL_URL, WARDBELL_LICENSE, WARDBELL_MAC and WARDBELL_LINE, then:
#
#   ./terminal.sh unread
#   ./terminal.sh acknowledge ALERT_ID SEQ
#   ./terminal.sh follow [AFTER_SEQ]      (one connection: it does not reconnect)
set -euo pipefail
token=

NOTICE='alertId seq event level summary patient { bedNo }'
SHOW='"\(.alertId) \(.seq) \(.event) \(.level) \(.patient.bedNo // "-") \(.summary)"'
DATA='if .errors then .errors | halt_error else .data end'

# post QUERY VARIABLES [ACCEPT]. Secrets go through pipes, because other users can read a command's arguments.
post() {
  jq --arg query "$1" '{query: $query, variables: .}' <<<"$2" |
    curl --silent --show-error --no-buffer "$WARDBELL_URL" --data @- \
      --header 'Content-Type: application/json' --header "Accept: ${3:-application/json}" \
      --header @<(echo "Authorization:${token:+ Bearer $token}")
}

token=$(
  post 'mutation ($license: String!, $mac: String!, $line: String!) {
          issueTerminalToken(license: $license, mac: $mac, productLine: $line) { token }
        }' "$(jq -n '{license: env.WARDBELL_LICENSE, mac: env.WARDBELL_MAC, line: env.WARDBELL_LINE}')" |
    jq -r "$DATA | .issueTerminalToken.token"
)

case ${1:-} in
  unread)
    post "{ unreadNotices(first: 200) { nodes { $NOTICE } } }" '{}' |
      jq -r "$DATA | .unreadNotices.nodes[] | $SHOW"
    ;;
  acknowledge)
    post 'mutation ($id: ID!, $seq: Int!) { acknowledgeAlert(id: $id, seenSeq: $seq) { state } }' \
      "$(jq -n --arg id "$2" --argjson seq "$3" '{id: $id, seq: $seq}')" |
      jq -r "$DATA | .acknowledgeAlert.state"
    ;;
  follow)
    post "subscription (\$after: Int) { feed(afterSeq: \$after) { type notices { $NOTICE } } }" \
      "{\"after\": ${2:-null}}" text/event-stream |
      jq -rR --unbuffered "ltrimstr(\"data: \") | fromjson? | $DATA | .feed
        | (.type | select(. == \"SNAPSHOT\")), (.notices[] | $SHOW)"
    ;;
  *)
    echo 'Say unread, acknowledge ALERT_ID SEQ, or follow [AFTER_SEQ].' >&2
    exit 2
    ;;
esac
