import type { FullPreview, PreviewTranscript } from '@tutorgauge/domain';
import type { Database } from './database';
import { PreviewRow, PreviewTranscriptRow, UploadRow } from './entities';
import type { Sealer } from './sealer';

/** An upload's latest preview, sealed. It goes when its upload does. */
export class PreviewRepository {
  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
  ) {}

  /** Takes the place of the preview before, with its transcripts. Does nothing if the upload has gone meanwhile. */
  save(upload_id: string, job_id: string, preview: FullPreview): Promise<void> {
    return this.database.transaction(async ({ table }) => {
      const upload = await table(UploadRow).findOne({ where: { id: upload_id }, lock: { mode: 'for_no_key_update' } });
      if (!upload) return;
      const before = await table(PreviewRow).findOne({ where: { upload_id }, select: { job_id: true } });
      if (before && before.job_id !== job_id)
        await table(PreviewTranscriptRow).delete({ upload_id, job_id: before.job_id });
      await table(PreviewRow).upsert({ upload_id, job_id, data: this.sealer.sealJson(preview) }, ['upload_id']);
    });
  }

  /** It can be read once the job's preview is saved. Does nothing if the upload has gone meanwhile. */
  async saveTranscript(uploadId: string, jobId: string, transcript: PreviewTranscript): Promise<void> {
    const data = this.sealer.sealJson(transcript);
    await this.database.query(
      `INSERT INTO preview_transcript (upload_id, job_id, position, data)
       SELECT id, $2, $3, $4 FROM upload WHERE id = $1 FOR KEY SHARE
       ON CONFLICT (upload_id, job_id, position) DO UPDATE SET data = excluded.data`,
      [uploadId, jobId, transcript.position, data],
    );
    await this.database.wrote(data.length);
  }

  async findTranscript(uploadId: string, position: number): Promise<PreviewTranscript | null> {
    const [row] = await this.database.query<{ data: Uint8Array }>(
      `SELECT t.data FROM preview JOIN preview_transcript t USING (upload_id, job_id)
       WHERE upload_id = $1 AND position = $2`,
      [uploadId, position],
    );
    return row ? this.sealer.openJson(row.data) : null;
  }

  async find(upload_id: string): Promise<FullPreview | null> {
    const row = await this.database.table(PreviewRow).findOneBy({ upload_id });
    return row ? this.sealer.openJson(row.data) : null;
  }
}
