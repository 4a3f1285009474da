// Makes the app's workers slow, or makes one crash, at a moment of the test's choosing.

/** Holds back all that is asked of the workers. It gives the function that lets it go. */
export async function holdWorkers({ page }) {
  const release = await page.evaluateHandle(() => {
    const [post, held] = [Worker.prototype.postMessage, []];
    Worker.prototype.postMessage = function (...message) {
      held.push(() => post.apply(this, message));
    };
    return () => {
      Worker.prototype.postMessage = post;
      held.forEach((send) => send());
    };
  });
  return () => release.evaluate((release) => release());
}

/** The next worker that is given a job fails, as one does that runs out of memory. */
export function crashNextJob({ page }) {
  return page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...message) {
      if (message[0].kind !== "job") return post.apply(this, message);
      Worker.prototype.postMessage = post;
      this.dispatchEvent(new ErrorEvent("error", { message: "out of memory" }));
    };
  });
}
