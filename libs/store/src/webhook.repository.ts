import type { Delivery, Page, PageQuery, WebhookEvent } from '@tutorgauge/domain';
import type { Database, Transaction } from './database';
import { DeliveryRow, WebhookRow, type EventRow } from './entities';
import { newestFirst } from './paging';
import { now, olderThan } from './time';

/** How long an event is tried for, and how long events are queued for a webhook that no gateway has any more. */
const PATIENCE = '3 days';

/** A delivery that one sender holds for one attempt. */
export interface HeldDelivery extends Pick<EventRow, 'id' | 'subject_id' | 'data' | 'at'> {
  seq: number;
  attempts: number;
  type: WebhookEvent;
  project: string;
}

/** The lock keeps a webhook that is just expiring from failing the change that the event records. */
export async function queueDeliveries({ query }: Transaction, eventId: string): Promise<void> {
  await query(
    `INSERT INTO delivery (webhook_id, event_seq)
     SELECT webhook.id, event.seq FROM event JOIN project ON project.id = event.project_id
       JOIN webhook ON event.type = ANY(webhook.events) AND coalesce(project.name = ANY(webhook.projects), true)
     WHERE event.id = $1 FOR KEY SHARE OF webhook`,
    [eventId],
  );
}

export class WebhookRepository {
  constructor(private readonly database: Database) {}

  /** From now on, the events that it asks for are queued for it. */
  async register(webhook: Omit<WebhookRow, 'seen_at'>): Promise<void> {
    await this.database.table(WebhookRow).upsert({ ...webhook, seen_at: now }, ['id']);
  }

  /** Takes what is due, oldest first. It is due again after `seconds`, so a sender that dies loses nothing. */
  claim(webhookId: string, most: number, seconds: number): Promise<HeldDelivery[]> {
    return this.database.query(
      `WITH due AS MATERIALIZED (
         SELECT seq FROM delivery WHERE webhook_id = $1 AND due_at <= now() ORDER BY due_at LIMIT $2 FOR UPDATE SKIP LOCKED)
       UPDATE delivery d SET attempts = attempts + 1, due_at = now() + make_interval(secs => $3)
       FROM due, event e JOIN project p ON p.id = e.project_id WHERE d.seq = due.seq AND e.seq = d.event_seq
       RETURNING d.seq, d.attempts, e.id, e.type, e.subject_id, e.data, e.at, p.name AS project`,
      [webhookId, most, seconds],
    );
  }

  async succeed({ seq }: HeldDelivery): Promise<void> {
    await this.database.table(DeliveryRow).update({ seq }, { due_at: null, delivered_at: now, error: null });
  }

  /** Has it tried again in `seconds`, or gives it up if its event is old. It changes nothing if the claim has run out. */
  async fail({ seq, attempts }: HeldDelivery, error: string, seconds: number): Promise<void> {
    await this.database.query(
      `UPDATE delivery d SET error = $3,
         due_at = CASE WHEN e.at > now() - interval '${PATIENCE}' THEN now() + make_interval(secs => $4) END
       FROM event e WHERE e.seq = d.event_seq AND d.seq = $1 AND d.attempts = $2 AND d.delivered_at IS NULL`,
      [seq, attempts, error, seconds],
    );
  }

  async list(project_id: string, query: PageQuery): Promise<Page<Delivery>> {
    const relations = { event: true, webhook: true };
    const page = await newestFirst(this.database.table(DeliveryRow), { event: { project_id } }, query, relations);
    const items = page.items.map(({ event, webhook, attempts, error, due_at, delivered_at }): Delivery => ({
      ...{ id: event.id, type: event.type, subject_id: event.subject_id, host: webhook.host, attempts, error },
      status: delivered_at ? 'delivered' : due_at ? 'pending' : 'failed',
      created_at: event.at.toISOString(),
      next_attempt_at: due_at?.toISOString() ?? null,
    }));
    return { ...page, items };
  }

  async expire(): Promise<void> {
    await this.database.table(WebhookRow).delete({ seen_at: olderThan(PATIENCE) });
  }
}
