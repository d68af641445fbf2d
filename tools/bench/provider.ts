// The benchmark's model, in a process of its own. It answers its parent's `mark` with what it has seen since the last.
import { actors, startProvider, readJudgeStep } from '@tutorgauge/testing';
import { seeded } from '@tutorgauge/stats';
import { LATENCY_MS, SLOW_MS, type ProviderStats } from './workload';

const WORDS =
  'the student tutor asks why each part of whole equal number line shows next step tries explain fraction'.split(' ');
const random = seeded('answers');
const sentences = Array.from({ length: 500 }, () => random.shuffle(WORDS).slice(0, 14).join(' '));
let said = 0;
/** About 80 characters each, so that what is stored has a real answer's size. */
const prose = (count: number): string =>
  Array.from({ length: count }, () => sentences[said++ % sentences.length]).join('. ');

let seen: Omit<ProviderStats, 'inFlight'> = { calls: 0, first: 0, last: 0 };
const provider = await startProvider({
  latencyMs: LATENCY_MS,
  slots: Number(process.argv[2]),
  record: false,
  reply(request) {
    seen = { calls: seen.calls + 1, first: seen.first || Date.now(), last: 0 };
    // Its stream starts at once, as a real one does, so that the first call does not hold back the others.
    if (request.model === 'slow') return request.schema ? { delayMs: SLOW_MS } : { text: [prose(1)], gapMs: SLOW_MS };
    const answers: Record<string, () => object> = {
      situation: () => ({ situation: prose(3), action: prose(6), result: prose(3) }),
      statements: () => ({ statements: [prose(1), prose(1), prose(1), prose(1)] }),
    };
    if (!request.schema) return prose(request.model === 'student' ? 1 : 4);
    const answer = answers[readJudgeStep(request) ?? ''];
    return answer ? JSON.stringify(answer()) : actors(request);
  },
});

let answered = 0;
setInterval(() => {
  if (provider.counts.answered > answered) seen.last = Date.now();
  answered = provider.counts.answered;
}, 5);
process.on('message', (message) => {
  process.send!({ ...seen, inFlight: provider.counts.inFlight });
  if (message === 'mark') seen = { calls: 0, first: 0, last: 0 };
});
process.on('disconnect', () => process.exit());
process.send!(provider.env);
