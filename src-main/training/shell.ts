/** A line to paste into this system's shell. */
export function commandLine(...words: readonly string[]): string {
  return words.map(quoted).join(' ');
}

function quoted(word: string): string {
  if (/^[\w./:=-]+$/.test(word)) return word;
  if (process.platform !== 'win32') return `'${word.replaceAll("'", "'\\''")}'`;
  // Only double quotes serve both of Windows' shells, and within them PowerShell runs $(…).
  return `"${word.replace(/["“”„]/g, '$&$&').replace(/[$`]/g, '`$&')}"`;
}
