import type { FullPreview } from '@tutorgauge/domain';
import type { Database } from './database';
import type { Sealer } from './sealer';

/** An upload's latest preview, sealed. It goes when its upload does. */
export class PreviewRepository {
  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
  ) {}

  /** Does nothing if the upload has gone meanwhile. */
  async save(uploadId: string, preview: FullPreview): Promise<void> {
    await this.database.query(
      `INSERT INTO preview (upload_id, data) SELECT id, $2 FROM upload WHERE id = $1
       ON CONFLICT (upload_id) DO UPDATE SET data = excluded.data`,
      [uploadId, this.sealer.sealJson(preview)],
    );
  }

  async find(uploadId: string): Promise<FullPreview | null> {
    const [row] = await this.database.query<{ data: Uint8Array }>('SELECT data FROM preview WHERE upload_id = $1', [
      uploadId,
    ]);
    return row ? this.sealer.openJson(row.data) : null;
  }
}
