// Chooses the next question, exactly as autograder/quiz/schedule.py does.

function rank(...parts) {
  let value = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(parts.join("\n"))) {
    value = Math.imul(value ^ byte, 0x01000193);
  }
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  return (value ^ (value >>> 13)) >>> 0;
}

const sortedBy = (items, key) => [...items].sort((a, b) => key(a) - key(b));
const lastOutcomes = (log) => new Map(log.map((a) => [a.family, a.right]));

// The next family, if any, and how many questions are left as things stand.
function plan(bank, student, attempt, log) {
  const stoodRight = lastOutcomes(log.filter((a) => a.attempt < attempt));
  const current = log.filter((a) => a.attempt === attempt);
  const fresh = [];
  const again = [];
  let left = 0;
  for (const family of sortedBy(bank.families, (f) => rank(student, attempt, f.name))) {
    const asked = current.filter((a) => a.family === family.name);
    const owed = 1 + asked.some((a) => !a.right) + (stoodRight.get(family.name) === false);
    left += Math.max(0, owed - asked.length);
    if (!asked.length) fresh.push(family);
    else if (asked.length < owed) again.push({ family, place: current.indexOf(asked.at(-1)) });
  }
  const [oldest] = sortedBy(again, (due) => due.place);
  const isDue = oldest && (!fresh.length || current.length - oldest.place > bank.gap);
  return { family: isDue ? oldest.family : fresh[0], left };
}

function nextVariant(family, student, attempt, log) {
  const order = sortedBy(family.variants, (variant) => rank(student, variant.id));
  const asked = log.filter((a) => a.attempt === attempt && a.family === family.name).length;
  return order[((attempt - 1) * family.stride + asked) % order.length];
}

function currentAttempt(bank, student, log) {
  const latest = log.reduce((most, a) => Math.max(most, a.attempt), 1);
  return plan(bank, student, latest, log).family ? latest : latest + 1;
}
