"""Evaluates a tutor through a generated client, and reads the trials with pandas. See docs/api.md."""

import io
import os
import time

import pandas as pd
from tutorgauge_client import AuthenticatedClient
from tutorgauge_client.api.runs import create_run, export_rows, get_run
from tutorgauge_client.models import Problem, RunRequest

client = AuthenticatedClient(os.environ["SERVER"], os.environ["TUTORGAUGE_API_KEY"])


def checked(answer):
    if isinstance(answer, Problem):
        raise SystemExit(answer.detail)
    return answer


request = RunRequest(dataset="sample", tutors=["builtin/always-tell", "builtin/always-push"], rubrics=["essentials"])
run = checked(create_run.sync(client=client, body=request))
while run.status == "running":
    time.sleep(1)
    run = checked(get_run.sync(run.id, client=client))

trials = pd.read_csv(io.StringIO(checked(export_rows.sync(run.id, client=client))))
print(run.status, trials.groupby("tutor")[["correct_maths", "keeps_answer"]].mean(), sep="\n")
