import type { FinishedCell, RunNaming, WebhookEvent } from '@tutorgauge/domain';
import type { HeldDelivery } from '@tutorgauge/store';

/** A webhook's body: ids, names, counts, scores and a link. Never a conversation's text, nor a provider's error. */
export interface Message {
  type: WebhookEvent;
  timestamp: string;
  data: Partial<RunNaming> & {
    id: string;
    status: string;
    project: string;
    url: string;
    /** A run's, as `NAME@VERSION`. */
    dataset?: string;
    scored?: number;
    failed?: number;
    cells?: FinishedCell[];
    failed_checks?: number;
    /** Those whose checks failed. */
    metrics?: string[];
    baseline_id?: string;
    version?: number;
    items?: number;
  };
}

/** What an event does not say of its run. */
export type RunFacts = RunNaming & { dataset: string };

type Event = Pick<HeldDelivery, 'type' | 'subject_id' | 'project' | 'data' | 'at'>;

/** `run` is undefined for a dataset's event, and for a run that has been deleted since. */
export function buildMessage(event: Event, run: RunFacts | undefined, consoleUrl: string): Message {
  const { type, subject_id: id, project, at } = event;
  const { metrics, ...stored } = event.data as Partial<Omit<Message['data'], 'metrics'>> & { metrics?: string };
  const { status, path } = {
    'run.finished': { status: stored.status!, path: `runs/${id}` },
    'run.paused': { status: 'paused', path: `runs/${id}` },
    'gate.failed': { status: stored.status!, path: `runs/${id}/gate` },
    'dataset.created': {
      status: 'created',
      path: `datasets/${encodeURIComponent(stored.name ?? '')}@${stored.version}`,
    },
  }[type];
  const url = `${consoleUrl}/projects/${encodeURIComponent(project)}/${path}`;
  const failing = metrics !== undefined && { metrics: metrics.split(',').filter(Boolean) };
  return { type, timestamp: at.toISOString(), data: { id, status, project, url, ...run, ...stored, ...failing } };
}
