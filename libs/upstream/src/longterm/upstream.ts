import type { Upstream } from '@tutorgauge/domain';
import type { Verdict } from '@tutorgauge/scorers/longterm';
import type { QuestionBank, Case, Replay } from '@tutorgauge/tasks/longterm';
import { exportCell, leaderboardRow } from './export';
import { exportDataset } from './export-dataset';
import { PUBLISHED } from './published';

export const longTutor: Upstream<Case, Replay, Verdict, QuestionBank> = {
  // The judge with which others have reproduced the paper's figures.
  models: { judge: 'gemini/gemini-3-flash-preview' },
  published: PUBLISHED,
  exportDataset,
  exportCell,
  leaderboardRow,
};
