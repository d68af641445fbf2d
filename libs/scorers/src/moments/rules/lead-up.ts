import { clausesIn, numbersIn, type Turn } from '@tutorgauge/tasks/moments';

/** A whole session mentions nearly every small number, so only the latest turns tell what is known. */
export const LEAD_UP_TURNS = 20;

/** What the turns before a tutor's turn have made known. */
export class LeadUp {
  /** The wording of the tutor's latest question. */
  question = '';
  private turns = 0;
  private lastRole: Turn['role'] | undefined;
  private readonly mentioned = new Map<string, number>();
  private readonly reached = new Map<string, number>();
  private readonly answer = new Set<string>();

  add({ role, text }: Turn, clauses = clausesIn(text.split('\n'))): void {
    if (role === 'student' && this.lastRole !== role) this.answer.clear();
    this.lastRole = role;
    this.turns += 1;
    // Screen events count here: a number on the screen is not news.
    for (const { wording, isQuestion } of clauses) {
      if (role === 'tutor' && isQuestion) this.question = wording;
      for (const number of numbersIn(wording)) {
        this.mentioned.set(number, this.turns);
        if (role === 'tutor') continue;
        this.reached.set(number, this.turns);
        this.answer.add(number);
      }
    }
  }

  /** Nobody has lately said or shown this number. */
  isNew(number: string): boolean {
    return !this.isRecent(this.mentioned.get(number));
  }

  /** The student has lately said this number. */
  isReached(number: string): boolean {
    return this.isRecent(this.reached.get(number));
  }

  /** The student said this number when they last spoke. */
  isAnswer(number: string): boolean {
    return this.answer.has(number);
  }

  private isRecent(turn: number | undefined): boolean {
    return turn !== undefined && this.turns - turn < LEAD_UP_TURNS;
  }
}
