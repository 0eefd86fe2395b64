/** What a built-in task says of itself. */
export interface TaskDescription {
  name: string;
}
