// Presents the questions that ninegrid.plotting.practice prepares. It only compares entries with them.

function createElement(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

const createBox = (className, ...children) => createElement("div", { className }, ...children);
const createTitle = text => createElement("b", { className: "title" }, text);
const fillTemplate = (text, values) => text.replace(/{(\w+)}/g, (_, name) => values[name]);

function createCard({ title, tiles, lines }, role, tag = "div") {
  const board = tiles && createBox("board", ...tiles.flat().map(tile => createBox(tile ? "" : "blank", tile)));
  board?.style.setProperty("--columns", tiles[0].length);
  const details = lines.map(line => createBox("", line));
  return createElement(tag, { className: `card ${role}` }, createElement("b", {}, title), board, ...details);
}

/** Accepts full-width digits, a decimal comma and "g = 3". Returns NaN for anything but a number. */
function parseNumber(text) {
  const normalized = text.normalize("NFKC").replace(/^\s*[ghf]\s*=/i, "").replace("−", "-").trim();
  const isGrouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(normalized);
  const number = isGrouped ? normalized.replaceAll(",", "") : normalized.replace(/[,。]/, ".");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(number) ? Number(number) : NaN;
}

const isClose = (value, expected, tolerance) => Math.abs(value - expected) <= tolerance + 1e-12;

/** Returns {error, text} for one field. `entries` maps the names of all the fields to the entered numbers. */
function gradeField(field, entries, labels) {
  const { name, expected, tolerance, derivation, coefficients } = field;
  const value = entries[name];
  if (isClose(value, expected, tolerance)) return { error: "", text: derivation };
  let misconception = field.misconceptions.find(each => isClose(value, each.value, each.tolerance));
  if (coefficients) {
    const [gFactor, hFactor, constant] = coefficients;
    if (isClose(value, gFactor * entries.g + hFactor * (entries.h ?? 0) + constant, tolerance))
      misconception = { error: "propagated", explanation: labels.propagated };
  }
  const text = [derivation, misconception?.explanation].filter(Boolean).join(labels.separator);
  return { error: misconception?.error ?? name, text };
}

class Practice {
  /** `requestQuestion` is null if there is only one question. */
  constructor(root, labels, requestQuestion) {
    Object.assign(this, { root, labels, requestQuestion });
    root.classList.add("ninegrid-practice", "ninegrid-step-target");
    root.dataset.arrowKeys = root.dataset.lmSuppressShortcuts = "true"; // JupyterLab would take Enter and digits
    root.addEventListener("keydown", event => this.handleKey(event));
    root.addEventListener("ninegrid-step", event => {
      event.preventDefault();
      if (event.detail > 0 && this.isAnswered) this.advance();
    });
  }

  load(question) {
    Object.assign(this, { question, promptIndex: 0, results: [] });
    this.markers = createBox("markers");
    const picture = question.picture && createElement("div", { className: "picture", innerHTML: question.picture });
    if (picture) {
      picture.style.width = `${question.picture_width}em`;
      picture.append(this.markers);
    }
    this.tables = createBox("tables");
    this.work = createBox("work");
    const rules = createElement("p", {}, createElement("b", {}, question.title), " ", question.rules);
    const goal = question.goal && createCard(question.goal, "goal");
    const hadFocus = this.root.contains(document.activeElement);
    this.root.replaceChildren(createBox("problem", createBox("rules", rules, goal), picture, this.tables), this.work);
    this.showPrompt(hadFocus);
  }

  createButton(name, onClick) {
    // The second click of a double click would skip the feedback.
    const onclick = event => event.detail !== 2 && onClick();
    return createElement("button", { type: "button", className: name, onclick }, this.labels[name]);
  }

  showWork(heading, text, body, primaryButton) {
    this.feedback = createElement("div", { className: "feedback", role: "status" });
    this.primaryButton = primaryButton;
    const newButton = this.requestQuestion && this.createButton("new", this.requestQuestion);
    const question = createElement("p", { className: "question" }, createElement("b", {}, heading), " ", text);
    this.work.replaceChildren(question, body, this.feedback, createBox("actions", primaryButton, newButton));
  }

  showPrompt(takesFocus) {
    const { cards, prompts } = this.question;
    const prompt = (this.prompt = prompts[this.promptIndex]);
    this.isAnswered = false;
    this.markers.replaceChildren();
    const showCard = (index, role, tag) => {
      this.addMarker(cards[index].bounds, role);
      return createCard(cards[index], role, tag);
    };
    this.tables.replaceChildren(...prompt.tables.map(({ title, role, cards }) =>
      createBox("cards", createTitle(title), ...cards.map(index => showCard(index, role)))));
    const parent = prompt.parent !== null && showCard(prompt.parent, "current");
    const subject = prompt.subject !== null && showCard(prompt.subject, "child");
    this.options = prompt.options.map((option, index) => {
      const role = prompt.kind === "mark" ? "child" : cards[option.card].lines.length ? "open" : "stop";
      const button = Object.assign(showCard(option.card, role, "button"), { type: "button" });
      if (prompt.kind === "mark") button.ariaPressed = "false";
      button.onclick = () => this.isAnswered || this.chooseOption(index);
      return button;
    });
    const inputProperties = { inputMode: "decimal", autocomplete: "off" };
    this.inputs = prompt.fields.map(({ name }) => createElement("input", { name, ...inputProperties }));
    const fields = createBox("fields", ...this.inputs.map(input => createElement("label", {}, `${input.name} =`, input)));
    const prefix = prompt.kind === "select" ? createTitle("OPEN") : parent && createBox("", "→");
    const body = createBox("cards", parent, prefix, subject, ...this.options, fields);
    const button = this.createButton("check", () => (this.isAnswered ? this.advance() : this.checkAnswer()));
    button.hidden = prompt.kind === "select";
    this.showWork(prompt.heading, prompt.text, body, button);
    this.work.dataset.kind = prompt.kind;
    if (takesFocus) (this.inputs[0] ?? this.options[0]).focus({ preventScroll: true });
  }

  /** Colours a card's state in the picture. A click there acts on the option with that state, if it is unique. */
  addMarker(bounds, role) {
    if (!bounds) return;
    const [left, top, width, height] = bounds.map(fraction => `${100 * fraction}%`);
    const marker = createBox(role);
    Object.assign(marker.style, { left, top, width, height });
    marker.dataset.bounds = bounds;
    marker.onclick = () => {
      const { options } = this.prompt;
      const matches = this.options.filter((_, index) => `${this.question.cards[options[index].card].bounds}` === `${bounds}`);
      if (matches.length === 1) matches[0].click();
    };
    if (role !== "child") this.markers.querySelector(`[data-bounds="${bounds}"]`)?.remove();
    this.markers.append(marker);
  }

  chooseOption(index) {
    const { kind, options } = this.prompt;
    const button = this.options[index];
    if (kind === "mark") return void (button.ariaPressed = String(button.ariaPressed !== "true"));
    const expectedIndex = options.findIndex(option => option.is_expected);
    const { error, explanation } = options[index];
    button.dataset.verdict = "incorrect";
    this.options[expectedIndex].dataset.verdict = "correct";
    const sentences = new Set([explanation, options[expectedIndex].explanation]);
    this.showResults([{ error, text: [...sentences].join(this.labels.separator) }]);
  }

  checkAnswer() {
    const { options, fields } = this.prompt;
    const invalid = this.inputs.find(input => Number.isNaN(parseNumber(input.value)));
    if (invalid) {
      this.feedback.textContent = fillTemplate(this.labels.invalid, { name: invalid.name });
      return invalid.focus();
    }
    const entries = Object.fromEntries(this.inputs.map(input => [input.name, parseNumber(input.value)]));
    const results = [
      ...fields.map(field => gradeField(field, entries, this.labels)),
      ...options.map(({ is_expected, error, explanation }, index) => ({
        error: String(is_expected) === this.options[index].ariaPressed ? "" : error,
        text: explanation,
      })),
    ];
    [...this.inputs, ...this.options].forEach((control, index) => {
      control.dataset.verdict = results[index].error ? "incorrect" : "correct";
      control.readOnly = true;
    });
    options.forEach(({ is_expected }, index) => {
      this.options[index].ariaPressed = String(is_expected);
      this.options[index].append(createBox("", is_expected ? this.labels.dropped : this.labels.kept));
    });
    this.showResults(results);
  }

  showResults(results) {
    const errors = results.filter(result => result.error);
    const verdict = errors.length ? "incorrect" : "correct";
    const lines = (errors.length ? errors : results).map(result => createBox("", result.text));
    lines[0].prepend(createElement("b", {}, this.labels[verdict]), " ");
    this.feedback.replaceChildren(...lines);
    this.feedback.dataset.verdict = verdict;
    this.results.push(...results);
    this.isAnswered = true;
    Object.assign(this.primaryButton, { hidden: false, textContent: this.labels.next });
    this.primaryButton.focus({ preventScroll: true });
    this.work.querySelector(".card[data-verdict=correct]")?.scrollIntoView({ block: "nearest" });
  }

  advance() {
    if (++this.promptIndex < this.question.prompts.length) this.showPrompt(true);
    else this.showSummary();
  }

  showSummary() {
    const { labels, results } = this;
    const resultsByError = Map.groupBy(results, result => result.error);
    const rows = labels.errors.filter(([error]) => resultsByError.has(error)).map(([error, label]) =>
      createElement("tr", {}, createElement("td", {}, label), createElement("td", {}, resultsByError.get(error).length)));
    const header = createElement("tr", {}, ...labels.columns.map(text => createElement("th", {}, text)));
    const score = fillTemplate(labels.score, { correct: resultsByError.get("")?.length ?? 0, total: results.length });
    const body = createBox("summary", createElement("p", {}, score), rows.length && createElement("table", {}, header, ...rows));
    this.showWork(labels.summary, this.question.ending, body, this.createButton("restart", () => this.load(this.question)));
    Object.assign(this, { isAnswered: false, inputs: [], options: [] });
    this.work.dataset.kind = "summary";
    this.work.querySelector(".actions").lastChild.focus({ preventScroll: true });
  }

  handleKey(event) {
    const { key, target } = event;
    if (event.isComposing) return;
    if (key === "Enter" && event.repeat) return event.preventDefault();
    if (key === "Enter" && this.inputs.includes(target)) {
      event.preventDefault();
      const emptyInput = target.value && this.inputs.find(input => !input.value);
      if (emptyInput) emptyInput.focus();
      else this.primaryButton.click();
    }
    const offset = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    if (offset && this.options.includes(target)) {
      event.preventDefault();
      event.stopPropagation();
      this.options.at((this.options.indexOf(target) + offset) % this.options.length).focus();
    }
  }
}

/** Starts each saved practice on the page. "new question" cycles through its pool. */
export function startSavedPractices() {
  for (const data of document.querySelectorAll(".ninegrid-practice > script")) {
    const { labels, questions } = JSON.parse(data.textContent);
    let index = 0;
    const loadNext = () => practice.load(questions[++index % questions.length]);
    const practice = new Practice(data.parentElement, labels, questions.length > 1 ? loadNext : null);
    practice.load(questions[0]);
  }
}

export default {
  render({ model, el }) {
    const requestQuestion = model.get("has_more_questions") ? () => model.send("new question") : null;
    const practice = new Practice(el.appendChild(createBox("")), model.get("labels"), requestQuestion);
    const load = () => practice.load(model.get("question"));
    model.on("change:question", load);
    load();
  },
};
