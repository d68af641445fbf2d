import type { Finding } from '@tutorgauge/domain';
import type { Models } from './calls';

/** What de-identification did to a dataset's transcripts. */
export class DeidTally {
  private readonly counts: Record<string, number> = {};
  private doubtful = 0;

  add(counts: Record<string, number>, doubtful: number): void {
    for (const [kind, count] of Object.entries(counts)) this.counts[kind] = (this.counts[kind] ?? 0) + count;
    this.doubtful += doubtful;
  }

  finding(models: Models): Finding {
    const { counts, doubtful } = this;
    const notes = ['Rules can miss a personal detail: read some transcripts before you share them.'];
    if (doubtful > 0) {
      const decided = models.review ? `${models.review.name} decided the doubtful spans. ` : '';
      notes.push(`${decided}"tutorgauge deid FILE… --out F.jsonl --doubtful" lists the transcripts' doubtful spans.`);
    }
    return { title: 'De-identification', figures: { ...counts, doubtful }, notes };
  }
}
