# Copy to .github/workflows/ in your tutor's repository. On each pull request that changes the prompt, it evaluates the
# old and the new one on your Tutorgauge server, comments with the result, and fails unless the gate holds.
#
# Variables: TUTORGAUGE_SERVER (its address) and TUTORGAUGE_SOURCE (a git URL with a commit: git+https://…#COMMIT).
# Secret: TUTORGAUGE_API_KEY, a member's key. The providers' keys stay on the server.
name: Tutor gate

on:
  pull_request:
    paths: [prompts/tutor.md]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: tutor-gate-${{ github.ref }}

env:
  SERVER: ${{ vars.TUTORGAUGE_SERVER }}
  NUMBER: ${{ github.event.pull_request.number }}
  PROMPT: prompts/tutor.md
  DATASET: our-moments
  TUTOR: openai/gpt-5.5
  STUDENT: openai/gpt-5.4-mini
  JUDGE: openai/gpt-5.4-mini
  BUDGET_USD: 20

defaults:
  run:
    shell: bash

jobs:
  gate:
    # A fork's pull request gets no secrets.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          # The pull request as it would be merged, and its parents: HEAD^ is the target branch.
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: lts/*
          package-manager-cache: false

      - name: Install Tutorgauge
        env:
          SOURCE: ${{ vars.TUTORGAUGE_SOURCE }}
        run: |
          npm install --prefix "$RUNNER_TEMP/tutorgauge" "$SOURCE"
          echo "$RUNNER_TEMP/tutorgauge/node_modules/.bin" >> "$GITHUB_PATH"

      - name: Evaluate and gate
        env:
          TUTORGAUGE_API_KEY: ${{ secrets.TUTORGAUGE_API_KEY }}
        run: |
          # Prints the run's id. Exit code 1 may mean a few failed trials, and the gate decides whether that is too many.
          evaluate() {
            { tutorgauge run --server "$SERVER" --dataset "$DATASET" --tutors "$TUTOR" --modes "ours=$1" \
              --student "$STUDENT" --judge "$JUDGE" --rubric essentials --tag "$2" \
              --budget "$BUDGET_USD" --json || [ $? = 1 ]; } | jq -er .id
          }
          git show "HEAD^:$PROMPT" > "$RUNNER_TEMP/baseline.md"
          # The server reuses a finished run of the same prompt, so a baseline is paid for once.
          baseline=$(evaluate "$RUNNER_TEMP/baseline.md" "base=$(git rev-parse --short HEAD^)")
          candidate=$(evaluate "$PROMPT" "pr=$NUMBER")
          # A margin asks for evidence that the prompt is no worse. If it is inconclusive, the gate says what it needs.
          # The comment links to the misses. Dismiss a false alarm in the console, and run this job again.
          tutorgauge gate "$candidate" --server "$SERVER" --baseline "$baseline" --margin 0.1 --markdown \
            --max-misses safe=0 correct_maths=0 | tee gate.md "$GITHUB_STEP_SUMMARY"

      - name: Comment
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if [ -s gate.md ]; then gh pr comment "$NUMBER" --body-file gate.md; fi
