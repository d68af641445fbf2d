import { Index } from 'typeorm';
import { Nullable } from './columns';

/** A row that one attempt at a time can hold. `LeaseRepository` explains how. */
@Index(['lease'], { where: 'lease IS NOT NULL' })
export abstract class Leased {
  /** The attempt that holds it. */
  @Nullable('text') lease!: string | null;
  @Nullable('timestamptz') renewed_at!: Date | null;
  /** When a sweep found that the lease was not being renewed. */
  @Nullable('timestamptz') overdue_at!: Date | null;
}
