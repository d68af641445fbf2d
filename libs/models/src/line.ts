/** A queue of waiting callers. A caller is removed when its signal aborts. */
export class Line<T> {
  private readonly waiting = new Set<(value: T) => void>();

  get length(): number {
    return this.waiting.size;
  }

  join(signal?: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const leave = (): void => {
        this.waiting.delete(serve);
        reject(signal?.reason as Error);
      };
      const serve = (value: T): void => {
        this.waiting.delete(serve);
        signal?.removeEventListener('abort', leave);
        resolve(value);
      };
      signal?.addEventListener('abort', leave, { once: true });
      this.waiting.add(serve);
    });
  }

  serveNext(value: T): void {
    const [serve] = this.waiting;
    serve?.(value);
  }

  serveAll(value: T): void {
    for (const serve of this.waiting) serve(value);
  }
}
