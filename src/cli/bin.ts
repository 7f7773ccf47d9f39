#!/usr/bin/env node
// Nothing is imported before the check: an old Node would fail on the first library, with a baffling stack.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

if (major > 22 || (major === 22 && minor >= 22)) {
  await import('./main.ts');
} else {
  console.error(`Wardbell needs Node 22.22 or later, and this is Node ${process.versions.node}.`);
  process.exitCode = 1;
}
