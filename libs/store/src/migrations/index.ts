import { FirstTables1798200000000 } from './1798200000000-first-tables';
import { VotesAndPreviews1798210000000 } from './1798210000000-votes-and-previews';
import { Events1798220000000 } from './1798220000000-events';
import { ItemTagsAndStudents1798230000000 } from './1798230000000-item-tags-and-students';
import { DatasetNames1798240000000 } from './1798240000000-dataset-names';
import { SeveralScorers1798300000000 } from './1798300000000-several-scorers';
import { RunNamesAndTags1798310000000 } from './1798310000000-run-names-and-tags';
import { Dismissals1798320000000 } from './1798320000000-dismissals';
import { ItemTranscripts1798350000000 } from './1798350000000-item-transcripts';
import { JobBudgets1798351000000 } from './1798351000000-job-budgets';
import { Explanations1798360000000 } from './1798360000000-explanations';
import { Samples1798361000000 } from './1798361000000-samples';
import { PreviewTranscripts1798370000000 } from './1798370000000-preview-transcripts';
import { Leases1798380000000 } from './1798380000000-leases';
import { PeopleAndSessions1798390000000 } from './1798390000000-people-and-sessions';
import { Webhooks1798391000000 } from './1798391000000-webhooks';
import { KnownCostAndTrouble1798400000000 } from './1798400000000-known-cost-and-trouble';
import { VoteRevisions1798401000000 } from './1798401000000-vote-revisions';
import { DataKey1798410000000 } from './1798410000000-data-key';
import { Erasure1798420000000 } from './1798420000000-erasure';
import { BatchBackoff1798430000000 } from './1798430000000-batch-backoff';

/** In order. A released migration is never edited. */
export const migrations = [
  FirstTables1798200000000,
  VotesAndPreviews1798210000000,
  Events1798220000000,
  ItemTagsAndStudents1798230000000,
  DatasetNames1798240000000,
  SeveralScorers1798300000000,
  RunNamesAndTags1798310000000,
  Dismissals1798320000000,
  ItemTranscripts1798350000000,
  JobBudgets1798351000000,
  Explanations1798360000000,
  Samples1798361000000,
  PreviewTranscripts1798370000000,
  Leases1798380000000,
  PeopleAndSessions1798390000000,
  Webhooks1798391000000,
  KnownCostAndTrouble1798400000000,
  VoteRevisions1798401000000,
  DataKey1798410000000,
  Erasure1798420000000,
  BatchBackoff1798430000000,
];
