/** The runs and jobs that this process works on. A server takes all; a command only what it was asked for. */
export class Scope {
  private readonly ids = new Set<string>();
  private activate = (): void => undefined;
  /** Resolves once there can be anything to work on. */
  readonly active: Promise<void>;

  constructor(private readonly everything: boolean) {
    this.active = everything ? Promise.resolve() : new Promise((resolve) => (this.activate = resolve));
  }

  /** Whether this process is a server, and not a command. */
  get serving(): boolean {
    return this.everything;
  }

  /** Null for everything. */
  get only(): string[] | null {
    return this.everything ? null : [...this.ids];
  }

  has(id: string): boolean {
    return this.everything || this.ids.has(id);
  }

  add(id: string): void {
    if (!this.everything) this.ids.add(id);
    this.activate();
  }
}
