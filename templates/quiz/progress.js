// Where answers are kept. Each store has a student, answers() and add(answered, given).

const randomText = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

function browserStore(week, named, warn) {
  const FORMAT = 1;
  const key = `ml-autograder quiz ${JSON.stringify([week, named])}`;
  const isAnswer = (a) => Number.isInteger(a?.attempt) && typeof a.right === "boolean";
  let kept = { format: FORMAT, student: named || randomText(), answers: [] };
  let working = true;

  // Reads before it writes, since another tab may have added answers.
  function update(added) {
    try {
      const stored = working && JSON.parse(localStorage.getItem(key));
      if (stored && (stored.format !== FORMAT || !stored.answers.every(isAnswer))) throw new Error();
      if (stored) kept = stored;
    } catch {
      working = false;
    }
    kept.answers.push(...added);
    try {
      if (working) localStorage.setItem(key, JSON.stringify(kept));
    } catch {
      working = false;
    }
    if (!working) warn("This browser cannot keep your progress, so it ends when you leave the page.");
  }

  update([]);
  return { student: kept.student, answers: () => kept.answers, add: (a) => update([a]) };
}

function serverStore(session, warn) {
  const unsent = [];

  async function send(pause) {
    const response = await fetch(session.post_url, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRF-Token": session.csrf_token },
      body: JSON.stringify(unsent[0]),
      redirect: "error", // to a sign-in page, which would look like success
      keepalive: true,
    }).catch(() => null);
    if (!response?.ok && response?.status !== 422) {
      warn("Your latest answers are not saved yet. Check that you are online and signed in.");
      setTimeout(send, pause, Math.min(2 * pause, 30000));
      return;
    }
    warn(response.ok ? "" : "That answer was not saved: the quiz has changed. Load the page again.");
    unsent.shift();
    if (unsent.length) send(1000);
  }

  function add(answered, given) {
    const { attempt, family, variant } = answered;
    session.answers.push(answered);
    if (unsent.push({ attempt, family, variant, given, key: randomText() }) === 1) send(1000);
  }

  addEventListener("beforeunload", (event) => unsent.length > 1 && event.preventDefault());
  return { student: session.student, answers: () => session.answers, add };
}
