import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { UnavailableError } from '@tutorgauge/domain';

const IV_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts what may hold a raw identifier before it is stored (AES-256-GCM), and derives keys from the data key. */
export class Sealer {
  private readonly key: Buffer;

  constructor(private readonly dataKey: string) {
    this.key = this.derive('sealing');
  }

  derive(purpose: string): Buffer {
    return createHmac('sha256', this.dataKey).update(purpose).digest();
  }

  /** For a project's keyed hashes and invented names. */
  projectKey(projectId: string): Buffer {
    return this.derive(`project ${projectId}`);
  }

  seal(plain: Uint8Array): Buffer {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.key, iv);
    return Buffer.concat([iv, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
  }

  open(sealed: Uint8Array): Buffer {
    const decipher = createDecipheriv('aes-256-gcm', this.key, sealed.subarray(0, IV_BYTES));
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    try {
      return Buffer.concat([decipher.update(sealed.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]);
    } catch (cause) {
      throw new UnavailableError('Cannot decrypt stored data: it was written under another TUTORGAUGE_SECRET.', {
        cause,
      });
    }
  }

  sealJson(value: unknown): Buffer {
    return this.seal(Buffer.from(JSON.stringify(value)));
  }

  openJson<T>(sealed: Uint8Array): T {
    return JSON.parse(this.open(sealed).toString()) as T;
  }
}
