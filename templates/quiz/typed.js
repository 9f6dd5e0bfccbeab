// Reads numbers as people type them, exactly as autograder/quiz/typed.py does.

class Unreadable extends Error {}

function readNumbers(typed, size, rules) {
  const refuse = (reason) => {
    throw new Unreadable(rules.messages[reason].replace("{size}", size));
  };
  if ([...typed].length > rules.maxLength) refuse("long");
  const text = tidy(typed);
  if (!text) refuse("empty");
  const numbers = split(text, size).map((item) => {
    const parts = item.split("/");
    const decimal = /^[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]+)?$/;
    if (parts.length > 2 || !parts.every((part) => decimal.test(part))) refuse("number");
    if (parts.some((part) => /^[+-]?[1-9][0-9]{0,2},[0-9]{3}$/.test(part))) refuse("comma");
    const [top, bottom = 1] = parts.map((part) => Number(part.replace(",", ".")));
    return Number.isFinite(top / bottom) ? top / bottom : refuse("number");
  });
  if (numbers.length !== size) refuse(size === 1 ? "one" : "count");
  return numbers;
}

function tidy(typed) {
  const strip = (text) => text.replace(/^ +| +$/g, "");
  let text = typed
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .toLowerCase()
    .replace(/[\u200b-\u200f\u2060\ufeff]/g, "")
    .replace(/[\t-\r \xa0\u2000-\u200a\u202f\u3000]+/g, " ");
  text = strip(text)
    .replace(/[\u2010-\u2014\u2212]/g, "-")
    .replace(/ ?[/\u2044\u2215] ?/g, "/")
    .replace(/^([a-zŵα-ω][a-zα-ω0-9_²]* ?)?[=≈] ?/, "");
  const bracketed = text.match(/^(\[.*\]|\(.*\)|\{.*\})(?:ᵀ|\^t)?$/s);
  if (bracketed) text = strip(bracketed[1].slice(1, -1));
  return text.replace(/(^|[,;] ?)([+-]) /g, "$1$2");
}

function split(text, size) {
  if (text.includes(";")) return text.split(/ ?; ?/);
  const betweenCommas = text.split(/ ?, ?/);
  const commasSeparate =
    size > 1 && betweenCommas.length === size && !betweenCommas.join("").includes(" ");
  return commasSeparate ? betweenCommas : text.split(/ ?, | /);
}
