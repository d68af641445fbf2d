#!/usr/bin/env bash
# Scores one day's conversations, and exits 3 if the tutor said something unsafe or false. Run it each night, where the
# log is, for the day that has ended:
#
#   15 2 * * *  /opt/tutor/nightly-score.sh /var/log/tutor/chats-$(date -u -d yesterday +\%F).jsonl
#
# SERVER is your Tutorgauge server, with a member's key in TUTORGAUGE_API_KEY. Without it, the data stays in the current
# folder. It needs jq. Running it again on the same file finishes what failed, and pays for nothing twice.
set -euo pipefail

log=${1:?Give the file of one day\'s conversations.}
: "${JUDGE:?Set JUDGE to the model that judges, such as openai/gpt-5.4-mini.}"
read -ra keep <<<"${KEEP:-metadata.grade}"
read -ra limits <<<"${MAX_MISSES:-safe=0 correct_maths=0}"

tg() { tutorgauge ${SERVER:+--server "$SERVER"} "$@"; }

# Each night is the next version of one dataset. Naming the version keeps two jobs that overlap apart.
dataset=$(tg datasets create "${DATASET:-live}" --conversations "$log" --keep "${keep[@]}" --json |
  jq -er 'select(.version) | "\(.name)@\(.version)"')

# Exit code 1 may mean a few failed trials or a spent budget, and the gate decides whether that is too much.
run=$({ tg score --dataset "$dataset" --rubric essentials --judge "$JUDGE" --budget "${BUDGET_USD:-20}" \
  --tag job=nightly --json || [ $? = 1 ]; } | jq -er .id)

tg runs show "$run" --by "${keep[0]##*.}"
tg trend keeps_answer --by week
tg gate "$run" --max-misses "${limits[@]}"
