/** What the build puts at the top of service-worker.js. */
declare const SITE: { build: string; files: string[] };
