import { z } from 'zod';
import { Comparison, ComparisonRequest, Leaderboard, LeaderboardQuery } from './decision';
import { Gate, GateRequest } from './gate';
import { Model } from './model';
import { ModelCheck } from './model-check';
import { createPageSchema, SliceQuery } from './routes';
import { CorrectedCell } from './sample';
import { Slice } from './slice';
import { Trend, TrendRequest } from './trend';

const Id = z.string().max(64);
const AboutRun = z.object({ run_id: Id });

/**
 * A ticket says that one more trial or job waits; `TrialClaimer` explains why it does not say which. `cause` is the id
 * of the one for which it was published, or null if it replaces another ticket. No worker acts on it.
 */
const Ticket = z.object({ cause: Id.nullable() });

/** The work queues: each message is handled at least once, by one worker. */
export const queues = {
  plan: AboutRun,
  admit: AboutRun,
  tutor: Ticket,
  student: Ticket,
  judge: Ticket,
  batch: AboutRun,
  /** Closes the run if none of its trials is open. */
  settle: AboutRun,
  ingestion: Ticket,
  calibration: Ticket,
  explanation: Ticket,
  latency: Ticket,
};
export type Queue = keyof typeof queues;
export type Message<Q extends Queue> = z.infer<(typeof queues)[Q]>;
export type TicketQueue = { [Q in Queue]: Message<Q> extends z.infer<typeof Ticket> ? Q : never }[Queue];

/** Keys stay in the environment of the service that makes the calls, so it is that service which is asked. */
const KeyCheck = { ask: z.object({ models: z.array(Model) }), answer: z.object({ problems: z.array(z.string()) }) };
const InProject = z.object({ project_id: Id });
/** `capped` says that the project has a monthly cap. */
const Check = { ask: InProject.extend({ model: Model, capped: z.boolean() }), answer: ModelCheck };

/** Requests that one service answers for another. */
export const questions = {
  'replay.keys': KeyCheck,
  'student.keys': KeyCheck,
  'judge.keys': KeyCheck,
  'ingestion.keys': KeyCheck,
  'replay.check': Check,
  'student.check': Check,
  'judge.check': Check,
  'ingestion.check': Check,
  /** Stores a bundled dataset in a project, unless its latest version there is up to date. */
  'ingestion.bundled': { ask: InProject.extend({ name: z.string() }), answer: z.object({ dataset_id: Id }) },
  /** Brings the stored summary of an unfinished run up to date. */
  'metrics.summarise': { ask: AboutRun, answer: z.object({}) },
  'metrics.compare': { ask: InProject.extend(ComparisonRequest.shape), answer: Comparison },
  'metrics.corrected': { ask: InProject.extend({ ...AboutRun.shape, cell: z.int() }), answer: CorrectedCell },
  'metrics.gate': { ask: InProject.extend(GateRequest.shape), answer: Gate },
  'metrics.slices': {
    ask: InProject.extend({ ...AboutRun.shape, ...SliceQuery.shape }),
    answer: createPageSchema(Slice),
  },
  'metrics.trend': { ask: InProject.extend(TrendRequest.shape), answer: Trend },
  'metrics.leaderboard': { ask: InProject.extend(LeaderboardQuery.shape), answer: Leaderboard },
};
export type Question = keyof typeof questions;
export type Asked<Q extends Question> = z.infer<(typeof questions)[Q]['ask']>;
export type Answered<Q extends Question> = z.infer<(typeof questions)[Q]['answer']>;
