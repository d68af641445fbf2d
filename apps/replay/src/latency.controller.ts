import { Controller } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { OnQueue } from '@tutorgauge/bus';
import { InputError, type Call, type JobInputs, type Latency } from '@tutorgauge/domain';
import { sampled } from '@tutorgauge/planning';
import {
  CallFailure,
  JobWorker,
  SceneService,
  BlockedError,
  ReplayService,
  type CallAccount,
} from '@tutorgauge/runtime';
import { percentile } from '@tutorgauge/stats';
import { DatasetRepository, ItemRepository } from '@tutorgauge/store';
import { playTurns, startPlay } from '@tutorgauge/tasks';

type Probe = JobInputs['latency'];

/** Times a tutor with one call at a time, since load slows different models by different amounts. */
@Controller()
export class LatencyController {
  private readonly take: () => Promise<void>;

  constructor(
    jobs: JobWorker,
    private readonly datasets: DatasetRepository,
    private readonly items: ItemRepository,
    private readonly scenes: SceneService,
    private readonly turns: ReplayService,
  ) {
    this.take = jobs.at<Probe>('latency', async ({ input }, account) => ({ result: await this.probe(input, account) }));
  }

  @OnQueue('latency')
  probeLatency(): Promise<void> {
    return this.take();
  }

  private async probe(probe: Probe, account: CallAccount): Promise<Latency> {
    const dataset = await this.datasets.byId(probe.dataset_id);
    const { task } = benchmarkNamed(dataset.benchmark);
    // Two items of one conversation share their opening, which the provider would then have cached.
    const oneOfEach = new Map((await this.items.summaries(dataset.id)).map((item) => [item.cluster, item]));
    const conversations: Call[][] = [];
    const failures: string[] = [];
    for (const { position } of sampled([...oneOfEach.values()], probe.sample)) {
      const scene = await this.scenes.at(dataset, position, probe.settings ?? task.settings.resolve({}));
      const calls: Call[] = [];
      conversations.push(calls);
      try {
        await playTurns(task.protocol!, startPlay(scene, probe), async (turn, index) => {
          const model = turn.role === 'tutor' ? probe.tutor : probe.student!;
          const call = await this.turns.take(account, `item-${position}-turn-${index + 1}`, turn, model, calls.at(-1));
          if (turn.role === 'tutor') calls.push(call);
          return call;
        });
      } catch (error) {
        if (!(error instanceof CallFailure || error instanceof InputError)) throw error;
        failures.push(error.message);
      }
    }
    const all = conversations.flat();
    if (all.length === 0)
      throw new BlockedError(`No call could be timed. ${failures[0] ?? 'The dataset has no items.'}`);
    return {
      tutor: probe.tutor.name,
      mode: probe.mode.name,
      items: conversations.length,
      calls: all.length,
      failed: failures.length,
      without_output: all.filter(({ text }) => text === '').length,
      not_streamed: all.filter(
        ({ text, first_token_ms, total_ms }) => text && first_token_ms === null && total_ms !== null,
      ).length,
      first_token: {
        all: summariseTimes(all, 'first_token_ms'),
        first_turn: summariseTimes(
          conversations.flatMap((calls) => calls.slice(0, 1)),
          'first_token_ms',
        ),
        later_turns: summariseTimes(
          conversations.flatMap((calls) => calls.slice(1)),
          'first_token_ms',
        ),
      },
      total: summariseTimes(all, 'total_ms'),
    };
  }
}

function summariseTimes(calls: Call[], measure: 'first_token_ms' | 'total_ms'): Latency['total'] {
  const times = calls.flatMap((call) => call[measure] ?? []);
  return { n: times.length, p50_ms: percentile(times, 50), p95_ms: percentile(times, 95) };
}
