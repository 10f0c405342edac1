export function demoStem(path: string): string {
  return path.replace(/\.demo$/i, '');
}
