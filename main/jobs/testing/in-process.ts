/** Runs jobs in the test's own process, so that no build is needed. */
export const runnerInProcess = {
  run: (
    kind,
    task,
    { onProgress = () => {}, onPartial = () => {}, signal = new AbortController().signal } = {},
  ) => kind.run(task, { progress: onProgress, partial: onPartial, signal }),
  warmUp() {},
  close() {},
}
