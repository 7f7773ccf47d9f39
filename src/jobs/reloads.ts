/**
 * A hospital's table is empty for a moment while it is being reloaded. The function that this returns is told how many
 * rows each read found, and says whether to believe it: an empty one counts only the second time in a row.
 */
export function distrustReloads(): (rows: number) => boolean {
  let wasEmpty = false;
  return (rows) => {
    const isBelieved = rows > 0 || wasEmpty;
    wasEmpty = rows === 0;
    return isBelieved;
  };
}
