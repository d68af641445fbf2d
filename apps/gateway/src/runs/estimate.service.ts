import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import {
  InputError,
  type Benchmark,
  type DryRun,
  type Model,
  type Plan,
  type Play,
  type Scene,
  type WorkStage,
} from '@tutorgauge/domain';
import { costOf } from '@tutorgauge/models';
import { ItemRepository, type DatasetRow } from '@tutorgauge/store';
import { isJudgeBuiltIn, sampled, SceneService, scorerOf, tokensIn } from '@tutorgauge/runtime';

/** One call, in bytes. `cached` is the part of the input that a provider may have seen before. */
interface Sketch {
  role: WorkStage;
  model: Model;
  input: number;
  cached: number;
  output: number;
}

type Part = DryRun['parts'][number];

/** Beyond this many trials, a sample of the items stands for them all. */
const TRIALS_SKETCHED = 2000;
/** The high end allows for wordy answers and for reasoning. The low end is a terse model. */
const OUTPUT = { low: 0.1, high: 3, reasoningTokens: 1000 };

/** Estimates a run by playing it with typical answers. */
@Injectable()
export class EstimateService {
  constructor(
    private readonly items: ItemRepository,
    private readonly scenes: SceneService,
  ) {}

  async estimate(dataset: DatasetRow, plan: Plan, batch: boolean): Promise<DryRun> {
    const benchmark = benchmarkNamed(plan.benchmark);
    const items = sampled(await this.items.summaries(dataset.id), plan.sample);
    const sketched = sampled(items, Math.ceil(TRIALS_SKETCHED / plan.cells.length));
    const weight = (plan.repeats * items.length) / sketched.length;
    const shared = await this.scenes.shared(dataset);
    const parts = new Map<string, Part>();
    for await (const { item } of this.items.each(
      dataset.id,
      sketched.map(({ position }) => position),
    )) {
      for (const cell of plan.cells) {
        for (const sketch of sketchesOf(benchmark, plan, cell, { item, shared, settings: plan.settings })) {
          const { role, model } = sketch;
          if (model.provider === 'builtin') continue;
          const key = `${role} ${model.name}`;
          parts.set(key, {
            role,
            model: model.name,
            ...added(parts.get(key) ?? NOTHING, needOf(sketch, batch && role === 'judge'), weight),
          });
        }
      }
    }
    const whole = [...parts.values()].map(rounded);
    const total = whole.reduce((sum: Need, part) => added(sum, part, 1), NOTHING);
    return { ...total, trials: items.length * plan.cells.length * plan.repeats, parts: whole, hosts: plan.hosts };
  }
}

function* sketchesOf(
  benchmark: Benchmark,
  plan: Plan,
  { tutor, mode }: Plan['cells'][number],
  scene: Scene,
): Generator<Sketch> {
  const { protocol } = benchmark;
  const play: Play = { ...scene, mode, builtinTutor: tutor.provider === 'builtin' ? tutor.id : undefined, answers: [] };
  try {
    let next = protocol.next(play);
    for (; 'role' in next; next = protocol.next(play)) {
      const { role } = next;
      const model = role === 'tutor' ? tutor : plan.student!;
      const answer = protocol.typicalAnswer(scene, role);
      play.answers.push(answer);
      if (model.provider === 'builtin' || plan.rejudges !== null) continue;
      const { system = '', head, tail } = next.prompt();
      const cached = Buffer.byteLength(system) + Buffer.byteLength(head);
      yield { role, model, input: cached + Buffer.byteLength(tail), cached, output: Buffer.byteLength(answer) };
    }
    if (isJudgeBuiltIn(plan.judge)) return;
    for (const call of scorerOf(benchmark, plan.scorer.name).typicalCalls({ ...scene, replay: next.replay })) {
      yield { role: 'judge', model: plan.judge, ...call, cached: call.input / 2 };
    }
  } catch (error) {
    // Such a trial fails before its first call.
    if (!(error instanceof InputError)) throw error;
  }
}

type Need = Omit<Part, 'role' | 'model'>;
type Range = Need['input_tokens'];

const ZERO = { low: 0, high: 0 };
const NOTHING: Need = { calls: 0, input_tokens: ZERO, output_tokens: ZERO, cost_usd: ZERO };

function needOf({ model, input, cached, output }: Sketch, batch: boolean): Need {
  const input_tokens = tokensIn(input);
  const most = Math.min(
    tokensIn(output).high * OUTPUT.high + OUTPUT.reasoningTokens,
    model.max_output_tokens ?? Infinity,
  );
  const output_tokens = { low: Math.min(tokensIn(output).low * OUTPUT.low, most), high: most };
  const none = { input_uncached: 0, cache_read: 0, cache_write: 0, reasoning: 0 };
  const cache_read = tokensIn(cached).low;
  const low = costOf(
    model,
    { ...none, cache_read, input_uncached: input_tokens.low - cache_read, output: output_tokens.low },
    { batch },
  );
  const high = costOf(model, { ...none, input_uncached: input_tokens.high, output: output_tokens.high }, { batch });
  return { calls: 1, input_tokens, output_tokens, cost_usd: low === null || high === null ? null : { low, high } };
}

function added(sum: Need, more: Need, weight: number): Need {
  const add = (a: Range, b: Range): Range => ({ low: a.low + b.low * weight, high: a.high + b.high * weight });
  return {
    calls: sum.calls + more.calls * weight,
    input_tokens: add(sum.input_tokens, more.input_tokens),
    output_tokens: add(sum.output_tokens, more.output_tokens),
    cost_usd: sum.cost_usd && more.cost_usd && add(sum.cost_usd, more.cost_usd),
  };
}

function rounded(part: Part): Part {
  const whole = ({ low, high }: Range): Range => ({ low: Math.floor(low), high: Math.ceil(high) });
  return {
    ...part,
    calls: Math.round(part.calls),
    input_tokens: whole(part.input_tokens),
    output_tokens: whole(part.output_tokens),
  };
}
