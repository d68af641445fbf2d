import { z } from 'zod';
import type { BuildOptions, BuildStep } from './dataset';
import type { ErasureRequest } from './erasure';
import type { Model } from './model';
import type { ScorerId, ScorerSpec } from './plan';
import type { Mode, Settings } from './settings';

export const JobKind = z.enum([
  'dataset',
  'import',
  'calibration',
  'latency',
  'preview',
  'freeze',
  'explanation',
  'erasure',
]);
export type JobKind = z.infer<typeof JobKind>;

export const JobStatus = z.enum(['running', 'complete', 'failed']);
export type JobStatus = z.infer<typeof JobStatus>;

export const JobFailure = z.object({ message: z.string(), bad_input: z.boolean() });
export type JobFailure = z.infer<typeof JobFailure>;

/** Work that is no trial and outlasts a request. */
export const Job = z.object({
  id: z.string(),
  kind: JobKind,
  status: JobStatus,
  /** Why a running job stands still, and the remedy. */
  trouble: z.string().nullable(),
  /** The hosts that receive its text. */
  hosts: z.array(z.string()),
  cost_usd: z.number().nullable(),
  /** Once complete: a dataset or its estimate, `{ run_id }`, a calibration, a latency probe or an erasure, by `kind`. A preview's is empty. */
  result: z.unknown(),
  failure: JobFailure.nullable(),
  created_at: z.iso.datetime(),
});
export type Job = z.infer<typeof Job>;

/** What the gateway stores for a job's worker, with every name resolved. */
export interface JobInputs {
  dataset: {
    name: string;
    task?: string;
    options: BuildOptions;
    models: Partial<Record<BuildStep, Model>>;
    /** The operator's name model. */
    ner?: string;
    /** Set when it is made from a run, and not from an upload. */
    misses?: { run_id: string; metric: string };
    /** Set when the upload is added to the version that holds the votes. `refreeze` if a frozen one came after it. */
    base?: { dataset_id: string; refreeze: boolean };
    /** Set for a dry run: the hosts that a real one would send text to. The upload's id keeps two of them apart. */
    dry_run?: { hosts: string[]; upload_id?: string };
  };
  import: { dataset_id: string };
  erasure: ErasureRequest & { dry_run: boolean };
  preview: { upload_id: string; options: BuildOptions; ner?: string };
  freeze: { dataset_id: string; models: Partial<Record<BuildStep, Model>> };
  calibration: {
    benchmark: string;
    judge: Model;
    /** Its type and options are left out for a benchmark's own scorer, which has its type's name and options. */
    scorer: ScorerId & Partial<Pick<ScorerSpec, 'type' | 'options'>>;
    concurrency: number;
    run_id?: string;
  };
  explanation: {
    run_id: string;
    judge: Model;
    metrics: string[];
    cell: number | null;
    /** How many trials had a miss, and those of them that are to be read, in a random order. */
    missed: number;
    trials: { position: number; metrics: string[] }[];
    /** By which the same request finds the stored reading. */
    subject: string;
  };
  latency: { dataset_id: string; tutor: Model; mode: Mode; student: Model | null; sample: number; settings?: Settings };
}
