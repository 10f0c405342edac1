// The entry point of the pool's threads.
export { runJob as default } from './jobs.ts';
