import { readFile } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { isBuiltinName, UnavailableError, type Board, type ReportData, type ReportedRun } from '@tutorgauge/domain';
import { Scoring } from '@tutorgauge/scorers';
import { assetPath } from '@tutorgauge/service';
import { TrialRepository, type RunRow } from '@tutorgauge/store';
import { RunViews } from '../runs/run-views';
import { TrialViews } from '../runs/trial-views';
import { selectTrials, type SizeLimit } from './selection';
import { runWithoutText, trialWithoutText } from './without-text';

/** What the runs of one report share equally, so that the file can still be sent by mail. */
const SIZE_LIMIT: SizeLimit = { trials: 2000, bytes: 16_000_000 };

/** One HTML file: the console's views, with the data of some runs inside. */
@Injectable()
export class Report {
  constructor(
    private readonly runViews: RunViews,
    private readonly trialViews: TrialViews,
    private readonly trials: TrialRepository,
    private readonly bus: Bus,
  ) {}

  async html(projectId: string, runIds: string[], { text }: { text: boolean }): Promise<string> {
    const rows = await Promise.all(runIds.map((id) => this.runViews.current(projectId, id)));
    const sizeLimit = { trials: Math.floor(SIZE_LIMIT.trials / rows.length), bytes: SIZE_LIMIT.bytes / rows.length };
    const data: ReportData = {
      created_at: new Date().toISOString(),
      text,
      runs: await Promise.all(rows.map((row) => this.reported(row, sizeLimit, text))),
      boards: await this.boards(projectId, rows),
    };
    // With no `<` in the data, nothing in it can end its script element.
    const json = JSON.stringify(data).replaceAll('<', '\\u003c');
    return (await readFile(assetPath('report/template.html'), 'utf8')).replace('REPORT_DATA', () => json);
  }

  private async reported(row: RunRow, sizeLimit: SizeLimit, text: boolean): Promise<ReportedRun> {
    const run = await this.runViews.view(row);
    const chosen = await selectTrials(
      {
        outcomes: this.trials.outcomes(row),
        read: async (position) => {
          const stored = await this.trials.get(row, position);
          if (!text) return trialWithoutText(stored, Scoring.load(row.plan).misses(stored.verdicts, stored.marks));
          const { sections, conversation, verdicts, ...trial } = await this.trialViews.view(row, stored);
          // The task's own views draw the same from the scene, the replay and the verdict, so these would double the file.
          const added = verdicts.filter((verdict) => verdict.added);
          return added.length > 0 ? { ...trial, conversation, verdicts: added } : trial;
        },
      },
      sizeLimit,
    );
    return { run: text ? run : runWithoutText(run), counts: row.dataset.counts, ...chosen };
  }

  /** Where the runs' references come from. The project's other tutors are not the reader's to see. */
  private async boards(projectId: string, rows: RunRow[]): Promise<Board[]> {
    const isReported = ({ run_id }: Board['rows'][number]): boolean => rows.some(({ id }) => id === run_id);
    const boards: Board[] = [];
    for (const dataset of new Set(rows.map(({ dataset }) => `${dataset.name}@${dataset.version}`))) {
      try {
        boards.push(
          ...(await this.bus.ask('metrics.leaderboard', { project_id: projectId, dataset, ties: 'false' })).boards,
        );
      } catch (error) {
        if (!(error instanceof UnavailableError)) throw error;
      }
    }
    return boards
      .filter((board) => board.rows.some(isReported))
      .map((board) => ({
        ...board,
        caveats: [],
        rows: board.rows
          .filter((row) => isReported(row) || isBuiltinName(row.tutor))
          .map((row) => ({ ...row, rank: null, ...(!isReported(row) && { name: null, tags: {} }) })),
      }));
  }
}
