/** `count` numbers, from `first` up. */
export function sequence(count: number, first = 0): number[] {
  return Array.from({ length: count }, (_, index) => first + index);
}
