import { setImmediate as nextTurn } from 'node:timers/promises';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { InputError, isBuiltin } from '@tutorgauge/domain';
import type { DryRun, Model, Plan, PlannedCell, Scene, Usage, WorkStage } from '@tutorgauge/domain';
import { Scoring } from '@tutorgauge/scorers';
import { playTurns, startPlay } from '@tutorgauge/tasks';
import { keptScorers, worksAt } from './kinds';

/** What a call would cost, or null if its model has no known price. */
export type Pricing<Role = WorkStage> = (model: Model, usage: Usage, role: Role) => number | null;

/** One call, in bytes. `cached` is the part of the input that a provider may have seen before. */
interface Sketch<Role = WorkStage> {
  role: Role;
  model: Model;
  input: number;
  cached: number;
  output: number;
}

type Need = Omit<DryRun['parts'][number], 'role' | 'model'>;
type Part<Role> = Need & { role: Role; model: string };

/** The high end allows for wordy answers and for reasoning. The low end is a terse model. */
const OUTPUT = { low: 0.1, high: 3, reasoningTokens: 1000 };

/** The shortest prefix, in tokens, that each family of models caches. The first match counts. */
const CACHE_MINIMUMS: [RegExp, number][] = [
  [/claude-(opus-4[-.][56]|haiku-4)|gemini-[3-9]/, 4096],
  [/claude-(opus-4[-.]7|3.*haiku|mythos-preview)|gemini/, 2048],
  [/claude-((opus|fable|mythos)-5|(sonnet|haiku)-5[-.]5)/, 512],
];
const USUAL_CACHE_MINIMUM = 1024;

/** English has about four bytes to a token, Chinese about three. */
export function tokensIn(bytes: number): { low: number; high: number } {
  return { low: Math.floor(bytes / 5), high: Math.ceil(bytes / 3) };
}

/** Adds up what calls would need, by role and model. */
export class CallEstimator<Role extends string> {
  private readonly parts = new Map<string, Part<Role>>();

  constructor(private readonly pricing: Pricing<Role>) {}

  add(sketch: Sketch<Role>, weight = 1): void {
    const { role, model } = sketch;
    const key = `${role} ${model.name}`;
    const need = added(this.parts.get(key) ?? NOTHING, priceCall(sketch, this.pricing), weight);
    this.parts.set(key, { role, model: model.name, ...need });
  }

  total(): Need & { parts: Part<Role>[] } {
    const parts = [...this.parts.values()].map(rounded);
    return { ...parts.reduce((sum: Need, part) => added(sum, part, 1), NOTHING), parts };
  }
}

/** Estimates a run by playing it with typical answers. Each scene stands for `weight` trials of every cell. */
export async function estimateRun(
  plan: Plan,
  scenes: AsyncIterable<Scene> | Iterable<Scene>,
  weight: number,
  pricing: Pricing,
): Promise<Omit<DryRun, 'trials' | 'earlier' | 'warnings'>> {
  const estimator = new CallEstimator(pricing);
  for await (const scene of scenes) {
    for (const cell of plan.cells) {
      // No sketch waits for anything, and this process also answers requests and sends heartbeats.
      await nextTurn();
      for (const sketch of await sketchTrial(plan, cell, scene)) estimator.add(sketch, weight);
    }
  }
  return { ...estimator.total(), hosts: plan.hosts };
}

async function sketchTrial(plan: Plan, cell: PlannedCell, scene: Scene): Promise<Sketch[]> {
  const { task } = benchmarkNamed(plan.benchmark);
  const { protocol } = task;
  const sketches: Sketch[] = [];
  try {
    const end =
      protocol &&
      (await playTurns(protocol, startPlay(scene, cell), (turn) => {
        const { role } = turn;
        const model = role === 'tutor' ? cell.tutor : plan.student!;
        const answer = protocol.typicalAnswer(scene, role);
        if (isBuiltin(model) || !worksAt(plan, role)) return answer;
        const { system = '', head, tail, once } = turn.prompt();
        const prefix = Buffer.byteLength(system) + Buffer.byteLength(head);
        sketches.push({
          role,
          model,
          input: prefix + Buffer.byteLength(tail),
          cached: once && plan.repeats === 1 ? 0 : prefix,
          output: Buffer.byteLength(answer),
        });
        return answer;
      }));
    const replay = end && 'replay' in end ? end.replay : {};
    const judging = { ...scene, replay, conversation: task.conversation(scene, replay) };
    for (const call of Scoring.load(plan).typicalCalls(judging, keptScorers(plan)))
      sketches.push({ role: 'judge', model: plan.judge, ...call, cached: call.head ?? 0 });
  } catch (error) {
    // Such a trial fails before its first call.
    if (!(error instanceof InputError)) throw error;
  }
  return sketches;
}

type Range = Need['input_tokens'];

const ZERO = { low: 0, high: 0 };
const NOTHING: Need = { calls: 0, input_tokens: ZERO, output_tokens: ZERO, cost_usd: ZERO };

function priceCall<Role>({ role, model, input, cached, output }: Sketch<Role>, pricing: Pricing<Role>): Need {
  const input_tokens = tokensIn(input);
  const most = Math.min(
    tokensIn(output).high * OUTPUT.high + OUTPUT.reasoningTokens,
    model.max_output_tokens ?? Infinity,
  );
  const output_tokens = { low: Math.min(tokensIn(output).low * OUTPUT.low, most), high: most };
  const none = { input_uncached: 0, cache_read: 0, cache_write: 0, reasoning: 0 };
  const minimum = CACHE_MINIMUMS.find(([family]) => family.test(model.id))?.[1] ?? USUAL_CACHE_MINIMUM;
  const cache_read = tokensIn(cached).low < minimum ? 0 : tokensIn(cached).low;
  const low = pricing(
    model,
    { ...none, cache_read, input_uncached: input_tokens.low - cache_read, output: output_tokens.low },
    role,
  );
  const high = pricing(model, { ...none, input_uncached: input_tokens.high, output: output_tokens.high }, role);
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

function rounded<Role>(part: Part<Role>): Part<Role> {
  const whole = ({ low, high }: Range): Range => ({ low: Math.floor(low), high: Math.ceil(high) });
  return {
    ...part,
    calls: Math.round(part.calls),
    input_tokens: whole(part.input_tokens),
    output_tokens: whole(part.output_tokens),
  };
}
