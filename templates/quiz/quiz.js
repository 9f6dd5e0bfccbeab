// The quiz page. HTML comes only from the bank, which the author wrote; never from what is typed.

const $ = (id) => document.getElementById(id);
const bank = JSON.parse($("bank").textContent);
const session = JSON.parse($("session").textContent);
const query = new URLSearchParams(location.search);
const named = (query.get("student") ?? "").trim();
const warn = (text) => say($("notice"), text);
const store = session ? serverStore(session, warn) : browserStore(bank.week, named, warn);

// As in the terminal, an attempt that is asked for by number is asked from its start.
const replay = !session && /^[1-9][0-9]{0,5}$/.test(query.get("attempt")) && +query.get("attempt");
const log = store.answers().filter((a) => a.attempt !== replay);
let attempt = replay || currentAttempt(bank, store.student, log);
let shown;

function say(element, text) {
  element.textContent = text;
  element.hidden = !text;
}

function append(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const thisAttempt = () => log.filter((a) => a.attempt === attempt);
const boxes = () => [...$("options").querySelectorAll("input")];

function ask(family = plan(bank, store.student, attempt, log).family) {
  const done = thisAttempt();
  $("question").hidden = !family;
  $("complete").hidden = Boolean(family);
  showProgress();
  if (!family) {
    const right = done.filter((a) => a.right).length;
    $("score").textContent = `Attempt ${attempt} complete: ${right} of ${done.length} right`;
    $("score").focus();
    return;
  }
  const variant = nextVariant(family, store.student, attempt, log);
  shown = { family, variant };
  Object.assign($("question").dataset, { family: family.name, variant: variant.id });
  $("heading").innerHTML = `Attempt ${attempt} · Question ${done.length + 1} · ${family.topic}`;
  $("text").innerHTML = variant.text;
  $("instruction").textContent = variant.instruction;
  Object.assign($("typed"), { value: "", hidden: variant.options.length > 0 });
  $("options").replaceChildren();
  for (const option of variant.options) {
    const label = append($("options"), "label", { className: "option" });
    append(label, "input", { type: variant.several ? "checkbox" : "radio", name: "option" });
    append(label, "span", { innerHTML: option.text });
  }
  say($("unreadable"), "");
  setAnswered(false);
  // On a touch screen, focus in the box would hide the question behind the keyboard.
  const canType = !$("typed").hidden && matchMedia("(hover: hover)").matches;
  $(canType ? "typed" : "heading").focus({ preventScroll: true });
  if ($("heading").getBoundingClientRect().top < 0) $("question").scrollIntoView();
}

function setAnswered(answered) {
  $("fields").disabled = $("before").hidden = answered;
  $("feedback").hidden = !answered;
}

function markTyped({ targets }) {
  const given = $("typed").value;
  const numbers = readNumbers(given, targets[0].values.length, bank.typed);
  const match = targets.find((target) =>
    numbers.every((number, i) => Math.abs(number - target.values[i]) <= target.tolerances[i]));
  return { given, right: match === targets[0], reasons: [match?.why] };
}

function markChosen({ options }) {
  const chosen = boxes().flatMap((box, i) => (box.checked ? [i] : []));
  if (!chosen.length) throw new Unreadable("Choose an answer first.");
  return {
    given: chosen.map((i) => String.fromCharCode(65 + i)).join(" "),
    right: options.every((option, i) => option.right === chosen.includes(i)),
    reasons: chosen.map((i) => options[i].why),
  };
}

function record({ given, right, reasons }) {
  const { family, variant } = shown;
  const answered = { attempt, family: family.name, variant: variant.id, right };
  log.push(answered);
  store.add(answered, given);
  boxes().forEach((box, i) => {
    const isRight = variant.options[i].right;
    if (!isRight && !box.checked) return;
    box.parentElement.classList.add(isRight ? "right" : "wrong");
    const chosen = box.checked ? ", chosen" : ", not chosen";
    append(box.nextElementSibling, "small", { textContent: (isRight ? "Right" : "Wrong") + chosen });
  });
  const verdict = $("verdict");
  verdict.className = `note ${right ? "good" : given === null ? "warn" : "bad"}`;
  verdict.replaceChildren();
  if (given !== null) append(verdict, "b", { textContent: right ? "Right." : "Not quite." });
  for (const reason of reasons.filter(Boolean)) append(verdict, "div", { innerHTML: reason });
  if (!right) append(verdict, "p", { innerHTML: `The answer: ${variant.solution}` });
  $("explanation").innerHTML = variant.explanation;
  $("read").hidden = !family.entry;
  if (family.entry) Object.assign($("entry"), family.entry);
  say($("unreadable"), "");
  setAnswered(true);
  showProgress();
  $("feedback").focus();
}

function showProgress() {
  const done = thisAttempt().length;
  $("bar").max = done + plan(bank, store.student, attempt, log).left;
  $("bar").value = done;
  $("topics").replaceChildren();
  for (const topic of new Set(bank.families.map((family) => family.topic))) {
    const names = bank.families.filter((family) => family.topic === topic).map((f) => f.name);
    const answers = store.answers().filter((a) => names.includes(a.family));
    const outcomes = [...lastOutcomes(answers).values()];
    const [textContent, className] = !answers.length ? ["Not tried", "muted"]
      : outcomes.includes(false) ? ["To review", "warn"] : ["On track", "good"];
    const right = answers.filter((a) => a.right).length;
    const row = append($("topics"), "tr");
    append(row, "td", { innerHTML: topic });
    append(row, "td", { className: "number", textContent: `${right} of ${answers.length}` });
    append(row, "td", { className, textContent });
  }
}

// A link from the FAQ names a family. It is followed once, so that a reload goes on from there.
function followLink() {
  const isLinked = (family) => `#${encodeURI(family.name)}` === location.hash;
  const linked = bank.families.find(isLinked);
  if (linked) history.replaceState(null, "", location.href.split("#")[0]);
  ask(linked);
}

$("question").addEventListener("submit", (event) => {
  event.preventDefault();
  try {
    record((shown.variant.options.length ? markChosen : markTyped)(shown.variant));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    say($("unreadable"), error.message);
    (boxes()[0] ?? $("typed")).focus();
  }
});
$("feedback").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.repeat || event.target !== $("feedback")) return;
  event.preventDefault();
  ask();
});
$("reveal").addEventListener("click", () => record({ given: null, right: false, reasons: [] }));
$("next").addEventListener("click", () => ask());
$("another").addEventListener("click", () => ask(shown.family));
$("again").addEventListener("click", () => {
  attempt = currentAttempt(bank, store.student, log);
  ask();
});
addEventListener("hashchange", followLink);

// The name goes to the FAQ and back, so that its practice links keep to this student.
if (!session && named) {
  $("student").value = named;
  const search = `?${new URLSearchParams({ student: named })}`;
  for (const link of document.querySelectorAll("nav a")) link.search = search;
  for (const { entry } of bank.families) if (entry) entry.href = entry.href.replace("#", `${search}#`);
}
followLink();
