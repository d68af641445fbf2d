import { readdirSync, readFileSync } from 'node:fs';
import { questions } from '@tutorgauge/domain';
import { momentsFile, SERVICES, startProvider, startTutorgauge, until } from '@tutorgauge/testing';
import { parse, parseAllDocuments } from 'yaml';

interface Workload {
  metadata: { name: string; labels?: Record<string, string> };
  spec: { template: { spec: { containers: [{ args: string[] }] } } };
}

interface ComposeService {
  command: string[];
  env_file?: { path: string }[];
}

interface JetStreamReport {
  account_details?: {
    name: string;
    stream_detail?: {
      name: string;
      consumer_detail?: { name: string; num_pending: number; num_ack_pending: number }[];
    }[];
  }[];
}

const read = (path: string): string => readFileSync(path, 'utf8');
const deployments = readdirSync('k8s/base/services').map(
  (file) => parseAllDocuments(read(`k8s/base/services/${file}`))[0]!.toJS() as Workload,
);
const compose: Record<string, ComposeService> = parse(read('docker-compose.yml'), { merge: true }).services;
const scaler = parse(read('k8s/overlays/production/judge-scaler.yaml')).spec;

/** What KEDA's nats-jetstream scaler asks the server, and the two numbers that it adds up. */
async function readLag(monitorUrl: string): Promise<{ waiting: number; held: number }> {
  const { account, stream, consumer } = scaler.triggers[0].metadata;
  const query = new URLSearchParams({ acc: account, consumers: 'true', config: 'true' });
  const report = (await (await fetch(`${monitorUrl}/jsz?${query}`)).json()) as JetStreamReport;
  const found = report.account_details
    ?.find(({ name }) => name === account)
    ?.stream_detail?.find(({ name }) => name === stream)
    ?.consumer_detail?.find(({ name }) => name === consumer);
  return { waiting: found?.num_pending ?? NaN, held: found?.num_ack_pending ?? NaN };
}

describe('the deployment files', () => {
  it.each(SERVICES)('start %s by its name', (service) => {
    const deployment = deployments.find(({ metadata }) => metadata.name === service);
    expect(deployment?.spec.template.spec.containers[0].args).toEqual(['serve', '--service', service]);
    expect(compose[service]?.command).toEqual(['serve', '--service', service]);
  });

  it("give the providers' keys to the services that are asked for them, and to no other", () => {
    const callers = SERVICES.filter((service) => `${service}.keys` in questions).sort();
    const inKubernetes = deployments.flatMap(({ metadata: { name, labels } }) =>
      labels?.['tutorgauge/calls-models'] === 'true' ? name : [],
    );
    const inCompose = Object.entries(compose).flatMap(([name, { env_file }]) =>
      env_file?.some(({ path }) => path === 'providers.env') ? name : [],
    );
    expect(callers).toContain('judge');
    expect(inKubernetes.sort()).toEqual(callers);
    expect(inCompose.sort()).toEqual(callers);
  });

  it('show KEDA the replays that wait for the judges that it scales', async () => {
    const TRIALS = 12;
    let answer = (): void => undefined;
    const answering = new Promise<undefined>((resolve) => (answer = () => resolve(undefined)));
    const provider = await startProvider({ reply: () => answering });
    const scaled: string = scaler.scaleTargetRef.name;
    const others = SERVICES.filter((service) => service !== scaled);
    const tutorgauge = await startTutorgauge({ mode: 'cluster', processes: [others] });
    try {
      const { client, nats } = tutorgauge;
      const lag = (): ReturnType<typeof readLag> => readLag(nats!.monitorUrl!);
      expect(await lag()).toEqual({ waiting: 0, held: 0 });

      await tutorgauge.build('twelve', { moments: { 'moments.jsonl': momentsFile(TRIALS) } });
      const parts = { tutors: ['builtin/always-push'], student: 'builtin/transcript', judge: 'openai/judge' };
      const { id } = await client.createRun({ body: { dataset: 'twelve', ...parts, concurrency: 4 } });
      const unjudged = async (): Promise<number> =>
        (await client.listTrials({ id })).items.filter(({ stage }) => stage === 'judge').length;
      await until(async () => (await unjudged()) === TRIALS, 'every replay to end');
      // A sweep can add a spare ticket for a trial in motion. Refilled at rest, the queue has one for each.
      await nats!.restart({ wipe: true });
      await until(async () => (await lag()).waiting >= TRIALS, 'the queue to be refilled');
      expect(await lag()).toEqual({ waiting: TRIALS, held: 0 });

      // Only the judge gets a key.
      Object.assign(tutorgauge.place.env, provider.env);
      await tutorgauge.serve([scaled]);
      await until(() => provider.counts.inFlight >= 4, 'the judge to call');
      const { waiting, held } = await lag();
      expect(held).toBeGreaterThanOrEqual(4);
      expect(waiting + held).toBe(TRIALS);

      answer();
      expect((await tutorgauge.ended(id)).cells).toMatchObject([{ scored: TRIALS }]);
      await until(async () => Object.values(await lag()).every((count) => count === 0), 'the backlog to empty');
    } finally {
      await tutorgauge.stop();
      await provider.close();
    }
  });
});
