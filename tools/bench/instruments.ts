import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Started } from '@tutorgauge/testing';
import { LATENCY_MS, SLOTS, type ProviderStats } from './workload';

export interface Provider {
  env: Record<string, string>;
  /** What it has seen since the last `mark`. */
  tell(message: 'peek' | 'mark'): Promise<ProviderStats>;
  stop(): void;
}

export interface Measured {
  calls: number;
  /** From the first call to the last answer, over calls × latency ÷ slots. */
  ratio: number;
  /** From the first call until the process ended. */
  cpuPerCallMs: number;
  /** From the process's start to its end. */
  cpuMs: number;
  peakMb: number;
  /** From the process's start to its end. */
  seconds: number;
}

export const scriptAt = (name: string): string => join(import.meta.dirname, `${name}.mjs`);
export const computeRatio = ({ calls, first, last }: ProviderStats): number =>
  (last - first) / ((calls * LATENCY_MS) / SLOTS);

export async function startProviderProcess(slots = SLOTS): Promise<Provider> {
  const child = fork(scriptAt('provider'), [String(slots)], { env: {} });
  const next = async <T>(): Promise<T> => (await once(child, 'message'))[0] as T;
  return { env: await next(), tell: (message) => (child.send(message), next()), stop: () => child.disconnect() };
}

/** From Linux's /proc. Undefined once the process has gone. */
function readProcessUsage(pid: number): { cpuMs: number; peakMb: number } | undefined {
  try {
    const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' ').slice(11, 13);
    const peakKb = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1];
    return { cpuMs: (Number(user) + Number(system)) * 10, peakMb: (Number(peakKb) * 1024) / 1e6 };
  } catch {
    return undefined;
  }
}

/** Watches a process that has just been started, until it ends. */
export async function measure(provider: Provider, process: Started): Promise<Measured> {
  const started = Date.now();
  let [usage, cpuBefore, isCalling] = [{ cpuMs: 0, peakMb: 0 }, 0, false];
  for (let now = readProcessUsage(process.pid); now; now = readProcessUsage(process.pid)) {
    usage = now;
    isCalling ||= (await provider.tell('peek')).calls > 0;
    if (!isCalling) cpuBefore = usage.cpuMs;
    await sleep(50);
  }
  const { code, stderr } = await process.ended;
  if (code !== 0) throw new Error(`A measured process exited ${code}:\n${stderr}`);
  const seen = await provider.tell('mark');
  const seconds = (Date.now() - started) / 1000;
  return {
    calls: seen.calls,
    ratio: computeRatio(seen),
    cpuPerCallMs: (usage.cpuMs - cpuBefore) / seen.calls,
    ...usage,
    seconds,
  };
}
