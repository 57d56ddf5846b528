// Says how old the page's data is, by the browser's own clock, and warns when it is stale.

function createFreshness(view) {
  const ANSWER_SECONDS = 4;
  /** The service's last answer, and when it came. */
  let status, answeredAt;
  /** When the question that is still open was asked. A hidden tab asks seldom, so the last answer's age proves nothing. */
  let askedAt;
  /** The status that the data on the page belongs to. */
  let shown;
  let problem = "";
  /** On paper, an age says nothing. */
  let isPrinting = false;

  function tell() {
    const since = (time) => (Date.now() - time) / 1000;
    const ageThen = shown && status.ageSeconds + Math.max(0, Date.parse(status.swept) - Date.parse(shown.swept)) / 1000;
    const isHung = askedAt && since(askedAt) > ANSWER_SECONDS;
    const isLate = shown && ageThen > 3 * status.intervalSeconds + status.sweepSeconds + 5;
    const reason = problem || (isHung && "The service does not answer.") || (isLate && "The next sweep is overdue.");
    const banner = element("stale");
    banner.hidden = !reason;
    if (!shown) {
      fill(banner, reason && `No data yet. ${reason}`);
      return;
    }
    fill(banner, reason && `Stale: this page shows the fabric as of ${zonedTime(shown.swept)}. ${reason}`);
    view.setCaption(isPrinting ? zonedTime(shown.swept) : `swept ${duration(ageThen + since(answeredAt))} ago`);
    document.title = `${reason ? "Stale: " : ""}${shown.verdict} - ibscope`;
  }

  setInterval(tell, 500);
  for (const type of ["beforeprint", "afterprint"])
    addEventListener(type, () => {
      isPrinting = type === "beforeprint";
      tell();
    });
  return {
    asking: () => (askedAt = Date.now()),
    /** `error` is why the last sweep's data could not be loaded, if so. */
    answered(answer, error) {
      [status, answeredAt, askedAt, problem] = [answer, Date.now(), 0, error?.message];
      tell();
    },
    failed(error) {
      [askedAt, problem] = [0, error.message];
      tell();
    },
    showing(answer) {
      shown = answer;
      tell();
    },
  };
}
