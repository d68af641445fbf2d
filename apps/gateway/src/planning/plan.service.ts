import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import {
  InputError,
  MAX_TRIALS_IN_RUN,
  Settings,
  type Benchmark,
  type Model,
  type Plan,
  type RejudgeRequest,
  type RunRequest,
} from '@tutorgauge/domain';
import { Config } from '@tutorgauge/config';
import { VERSION } from '@tutorgauge/service';
import type { DatasetRow, RunRow } from '@tutorgauge/store';
import { isJudgeBuiltIn, modelIdentity, modelsOf, scorerOf } from '@tutorgauge/runtime';
import { z } from 'zod';
import type { Principal } from '../access/auth.service';
import { hashesOf, joinHashes } from './identity';
import { builtinNames, hostsOf, ModelService } from './model.service';

const MAX_CELLS = 64;
const SettingsOfRequest = z.object(Settings.shape);

const isHuman = ({ provider, id }: Model): boolean => provider === 'builtin' && id === 'human';
const withHosts = (plan: Omit<Plan, 'hosts'>): Plan => ({
  ...plan,
  hosts: hostsOf(Object.values(modelsOf({ ...plan, hosts: [] })).flat()),
});

export function scorerId(
  benchmark: Benchmark,
  judge: Model,
  name = Object.keys(benchmark.scoring.scorers)[0]!,
): Plan['scorer'] {
  const { version } = scorerOf(benchmark, name);
  return { name, version: isJudgeBuiltIn(judge) ? benchmark.scoring.rules.version : version };
}

function scorerHashes(benchmark: Benchmark, judge: Model, { name }: Plan['scorer']): Record<string, string> {
  return isJudgeBuiltIn(judge) ? {} : hashesOf(scorerOf(benchmark, name).prompts);
}

/** Resolves a request into a plan. */
@Injectable()
export class PlanService {
  constructor(
    private readonly choice: ModelService,
    private readonly config: Config,
  ) {}

  plan(principal: Principal, dataset: DatasetRow, request: RunRequest): Plan {
    const benchmark = benchmarkNamed(dataset.benchmark);
    if (dataset.items === 0) {
      throw new InputError(
        `${dataset.name} has no items yet. Have teachers label it in the console, and freeze their votes.`,
      );
    }
    const cells = this.cellsOf(principal, benchmark, request);
    const { student, judge } = this.castOf(
      principal,
      benchmark,
      dataset,
      request,
      cells.map(({ tutor }) => tutor),
    );
    const scorer = scorerId(benchmark, judge, request.scorer);
    const sample = request.sample !== undefined && request.sample < dataset.items ? request.sample : null;
    const repeats = request.trials ?? 1;
    const trials = (sample ?? dataset.items) * cells.length * repeats;
    if (trials > MAX_TRIALS_IN_RUN || cells.length > MAX_CELLS) {
      const limits = `${MAX_CELLS} cells and ${MAX_TRIALS_IN_RUN.toLocaleString('en')} trials`;
      throw new InputError(
        `A run has at most ${limits}; this has ${cells.length} and ${trials.toLocaleString('en')}. Split it, or use --sample.`,
      );
    }
    return withHosts({
      benchmark: benchmark.name,
      dataset_hash: dataset.built.content_hash,
      ...{ cells, student, judge, scorer, sample, repeats },
      settings: benchmark.protocol.settle(SettingsOfRequest.parse(request), !isJudgeBuiltIn(judge)),
      prompt_hashes: { players: hashesOf(benchmark.protocol.prompts), scorer: scorerHashes(benchmark, judge, scorer) },
      rejudges: null,
      imported: null,
      product_version: VERSION,
    });
  }

  /** The same replays, before another judge or scorer. */
  replan(principal: Principal, { id, plan }: RunRow, request: RejudgeRequest): Plan {
    const benchmark = benchmarkNamed(plan.benchmark);
    const isOurs = plan.imported !== 'verdicts';
    const name = request.judge ?? (isOurs ? plan.judge.name : this.config.judge);
    if (name === undefined) throw new InputError('An imported run has no judge to call. Name one with --judge.');
    const judge = this.choice.player(principal, name, benchmark, 'judge');
    const scorer = scorerId(benchmark, judge, request.scorer ?? (isOurs ? plan.scorer.name : undefined));
    const taxonomy = request.taxonomy ?? (isOurs && !isJudgeBuiltIn(plan.judge) ? plan.settings.taxonomy : undefined);
    return withHosts({
      ...plan,
      ...{ judge, scorer },
      settings: benchmark.protocol.settle({ ...plan.settings, taxonomy }, !isJudgeBuiltIn(judge)),
      prompt_hashes: { ...plan.prompt_hashes, scorer: scorerHashes(benchmark, judge, scorer) },
      rejudges: id,
      imported: plan.imported && 'replays',
      product_version: VERSION,
    });
  }

  /** The plan with today's prices, key names and deadlines. A model whose name now means another stays as it was. */
  refresh(principal: Principal, plan: Plan): Plan {
    const called = Object.values(modelsOf(plan)).flat();
    const fresh = (model: Model): Model => {
      const isKnown = Object.hasOwn(this.config.models, model.name) || !this.choice.allowsAny(principal);
      const now = called.includes(model) && isKnown ? this.choice.resolve(principal, model.name) : model;
      return modelIdentity(now) === modelIdentity(model) ? now : model;
    };
    const cells = plan.cells.map(({ tutor, mode }) => ({ tutor: fresh(tutor), mode }));
    const benchmark = benchmarkNamed(plan.benchmark);
    const { players, scorer } = plan.prompt_hashes;
    const prompt_hashes = {
      players: plan.rejudges === null ? joinHashes(players, hashesOf(benchmark.protocol.prompts)) : players,
      scorer: joinHashes(scorer, scorerHashes(benchmark, plan.judge, plan.scorer)),
    };
    return withHosts({
      ...plan,
      cells,
      prompt_hashes,
      student: plan.student && fresh(plan.student),
      judge: fresh(plan.judge),
    });
  }

  private cellsOf(principal: Principal, benchmark: Benchmark, request: RunRequest): Plan['cells'] {
    const modes = [...new Set(request.modes ?? [undefined])].map((mode) => this.choice.mode(benchmark, mode));
    const twice = modes.find(({ name }, index) => modes.findIndex((other) => other.name === name) !== index);
    if (twice) throw new InputError(`Two modes are called "${twice.name}". Give each its own name, as NAME=prompt.md.`);
    return [...new Set(request.tutors)].flatMap((name) => {
      const tutor = this.choice.player(principal, name, benchmark, 'tutor');
      // The real tutor had no prompt, so more modes would only pay for the same verdicts again.
      return (isHuman(tutor) ? [{ name: 'none', prompt: '' }] : modes).map((mode) => ({ tutor, mode }));
    });
  }

  private castOf(
    principal: Principal,
    benchmark: Benchmark,
    dataset: DatasetRow,
    request: RunRequest,
    tutors: Model[],
  ): Pick<Plan, 'student' | 'judge'> {
    const hasStudent = benchmark.protocol.builtins.student.length > 0;
    if (request.student && !hasStudent)
      throw new InputError(`The ${benchmark.name} benchmark has no student. Leave out --student.`);
    const published = { student: benchmark.protocol.publishedStudent, judge: benchmark.scoring.publishedJudge };
    const allBuiltIn = tutors.every(({ provider }) => provider === 'builtin');
    const nameOf = (role: 'student' | 'judge'): string | undefined =>
      request[role] ??
      this.config[role] ??
      (allBuiltIn ? builtinNames(benchmark, role)[0] : dataset.built.public ? published[role] : undefined);

    const roles = hasStudent && !tutors.every(isHuman) ? (['student', 'judge'] as const) : (['judge'] as const);
    const unnamed = roles.filter((role) => nameOf(role) === undefined);
    if (unnamed.length > 0) {
      const free = unnamed.map((role) => `--${role} ${builtinNames(benchmark, role)[0]}`).join(' ');
      throw new InputError(
        `The ${unnamed.join(' and the ')} will receive the text of ${dataset.name}, so you must name ${unnamed.length > 1 ? 'them' : 'it'}: ` +
          `${unnamed.map((role) => `--${role} MODEL`).join(' ')}, or the same in tutorgauge.yaml. With ${free}, only the tutor receives it.`,
      );
    }
    const player = (role: 'student' | 'judge'): Model => this.choice.player(principal, nameOf(role)!, benchmark, role);
    return { student: roles.length > 1 ? player('student') : null, judge: player('judge') };
  }
}
