// The player of live views and saved pages. It shows frames that Python has rendered.
const PLAY_INTERVAL_MS = 900;
const ANIMATION_MS = 300; // as in player.css
// The height of the question and the footer in a scene, which the feedback covers.
const QUESTION_HEIGHTS = { notebook: 71, presentation: 39, phone: 0 };
const STEP_NUMBER_PATTERN = /^(\d{1,15}|\d{1,3}([,.'_ ]\d{3}){1,4})$/; // with any common thousands separator

// `container` holds player_controls.html. `source` has:
//   index, lastIndex         the selected frame, which the player assigns, and its maximum
//   phoneWidth               the width of the view, in pixels, below which the phone layout is used
//   findIndex(step)          the index of the frame that shows a step
//   getFrame(layout)         {index, html, choices} for the selected frame, or undefined while it loads
// The source calls refresh() whenever getFrame may return another frame.
class Player {
  constructor(container, source) {
    Object.assign(this, { container, source });
    this.findPart("back").onclick = () => this.moveBy(-1);
    this.findPart("forward").onclick = () => this.moveBy(1);
    this.findPart("play").onclick = () => this.setPlaying(!this.timer);
    this.findPart("stop").onclick = () => this.rewind();
    this.findPart("step-field").onkeydown = event => {
      event.stopPropagation(); // Jupyter would handle Enter
      if (event.key === "Enter") this.seekTypedStep(event.target);
    };
    this.findPart("step-field").onchange = event => this.seekTypedStep(event.target);
    this.findPart("screen").onclick = event => this.submitAnswer(event.target.dataset.target);
    this.findPart("stage").addEventListener("ninegrid-step", event => {
      event.preventDefault();
      this.moveBy(event.detail);
    });
    this.observer = new ResizeObserver(() => {
      this.view ??= container.closest(".ninegrid-view");
      this.view?.addEventListener("ninegrid-presentation", this);
      requestAnimationFrame(() => this.refresh());
    });
    this.observer.observe(this.findPart("stage"));
  }

  handleEvent() {
    this.refresh();
  }

  findPart(name) {
    return this.container.querySelector(`.ninegrid-${name}`);
  }

  getLayout() {
    const width = this.view?.clientWidth;
    if (width && width < this.source.phoneWidth) return "phone";
    return this.view?.classList.contains("ninegrid-presenting") ? "presentation" : "notebook";
  }

  seek(index) {
    this.source.index = Math.max(0, Math.min(index, this.source.lastIndex));
  }

  moveBy(offset) {
    this.seek(this.source.index + offset);
  }

  rewind() {
    this.setPlaying(false);
    this.seek(0);
  }

  // Text that is not a step number stays in the field.
  seekTypedStep(field) {
    const text = field.value.normalize("NFKC").trim();
    if (!STEP_NUMBER_PATTERN.test(text)) return;
    this.seek(this.source.findIndex(Number(text.replace(/\D/g, ""))));
    field.value = "";
  }

  setPlaying(playing) {
    const button = this.findPart("play"), isAtEnd = () => this.source.index === this.source.lastIndex;
    const advance = () => {
      this.moveBy(1);
      if (isAtEnd()) this.setPlaying(false);
    };
    if (playing && isAtEnd()) this.seek(0);
    clearInterval(this.timer);
    this.timer = playing ? setInterval(advance, PLAY_INTERVAL_MS) : null;
    button.textContent = playing ? button.dataset.pause : button.dataset.play;
  }

  // Call before the source changes to another sequence of frames.
  reset() {
    this.setPlaying(false);
    this.frame = null;
  }

  refresh() {
    const layout = this.getLayout(), frame = this.source.getFrame(layout), previous = this.frame;
    this.container.closest(".ninegrid-player")?.classList.toggle("ninegrid-phone", layout === "phone");
    if (!frame) return;
    if (frame.index === previous?.index && frame.html === previous.html) return;
    const screen = this.findPart("screen"), now = performance.now();
    // A held key leaves no time to animate.
    const isAnimated = frame.index === previous?.index + 1 && now - this.drawTime > ANIMATION_MS;
    Object.assign(this, { frame, drawTime: now });
    screen.classList.toggle("ninegrid-animated", isAnimated);
    screen.innerHTML = frame.html;
    if (frame.index !== previous?.index) this.showChoices(frame.choices);
    this.updateQuizLayout();
  }

  showChoices(choices) {
    const row = this.findPart("choices");
    if (row.contains(document.activeElement)) this.findPart("forward").focus({ preventScroll: true });
    this.findPart("feedback").textContent = "";
    row.replaceChildren(...choices.map(({ key, label }) => Object.assign(document.createElement("button"), {
      type: "button", className: "jupyter-button", textContent: label, onclick: () => this.submitAnswer(key),
    })));
  }

  // On a phone, a quiz has its controls below the picture, whose height varies. They are kept in view.
  updateQuizLayout() {
    const root = this.container.closest(".ninegrid-player"), isQuiz = this.frame.choices.length > 0;
    const wasQuiz = root?.classList.contains("ninegrid-quiz");
    root?.classList.toggle("ninegrid-quiz", isQuiz);
    if (isQuiz) {
      const sceneHeight = this.findPart("screen").firstElementChild.viewBox.baseVal.height;
      this.findPart("feedback").style.minHeight = `${(100 * QUESTION_HEIGHTS[this.getLayout()]) / sceneHeight}%`;
    }
    if ((isQuiz || wasQuiz) && this.getLayout() === "phone" && this.view.contains(document.activeElement))
      this.findPart("forward").scrollIntoView({ block: "nearest" });
  }

  // Only the first answer to a question counts.
  submitAnswer(key) {
    const choice = this.frame?.choices.find(candidate => candidate.key === key), feedback = this.findPart("feedback");
    if (!choice || feedback.textContent) return;
    feedback.textContent = choice.feedback;
    this.updateQuizLayout();
  }

  close() {
    this.setPlaying(false);
    this.observer.disconnect();
    this.view?.removeEventListener("ninegrid-presentation", this);
  }
}
