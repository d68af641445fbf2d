import { randomUUID } from 'node:crypto';
import type { Database, Transaction } from './database';
import { EventRow } from './entities';
import { olderThan } from './time';
import { queueDeliveries } from './webhook.repository';

type NewEvent = Pick<EventRow, 'project_id' | 'type' | 'subject_id'> & Partial<Pick<EventRow, 'data'>>;

/**
 * It takes the transaction that makes the change, so that the change, the event and its deliveries are stored together
 * or not at all. No sender has to follow the events' order, in which they need not be committed.
 */
export async function recordEvent(transaction: Transaction, { data = {}, ...event }: NewEvent): Promise<void> {
  const id = randomUUID();
  await transaction.table(EventRow).insert({ id, ...event, data });
  await queueDeliveries(transaction, id);
}

/** What has happened to a project's runs and datasets in the last 30 days. */
export class EventRepository {
  constructor(private readonly database: Database) {}

  /** For an event that comes with no other change. */
  record(event: NewEvent): Promise<void> {
    return this.database.transaction((transaction) => recordEvent(transaction, event));
  }

  /** The events of one run or dataset, oldest first. */
  about(project_id: string, subject_id: string): Promise<EventRow[]> {
    return this.database.table(EventRow).find({ where: { project_id, subject_id }, order: { seq: 'ASC' } });
  }

  async expire(): Promise<void> {
    await this.database.table(EventRow).delete({ at: olderThan('30 days') });
  }
}
