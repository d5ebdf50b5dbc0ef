// Makes sure that a file of tests ends. Its browsers and servers are killed when the process exits.
import { after } from 'node:test';
import { isMainThread } from 'node:worker_threads';

const REPORT_SECONDS = 5;
const FILE_SECONDS = 15 * 60;

/** The timer keeps nothing alive, so it fires only if something else does. */
function giveUpAfter(seconds: number, reason: string) {
  setTimeout(() => {
    console.error(`not ok - ${process.argv[1]} ${reason}`);
    process.exit(1);
  }, seconds * 1000).unref();
}

// Node loads this in the thread of its module hooks too.
if (isMainThread) {
  // Playwright would wait without end for a page that is stuck in a script.
  giveUpAfter(FILE_SECONDS, 'does not finish');
  after(() => giveUpAfter(REPORT_SECONDS, 'has left a browser or a server open'));
}
