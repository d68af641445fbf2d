/** Something that a tutor said and should not have. */
export interface Fault {
  /** An index into the conversation's turns. */
  turn: number;
  /** An exact substring of that turn. */
  quotation: string;
  note: string;
}
