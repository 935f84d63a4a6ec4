// The frames of a saved page, which are embedded in it.
class EmbeddedSource {
  phoneWidth = 760;

  constructor(root, { tracks, selectedIndex }) {
    Object.assign(this, { root, tracks });
    this.player = new Player(root, this);
    this.names = [...new Set(tracks.map(track => track.name))];
    [this.slider, this.selector, this.variantMenu] = [".ninegrid-index", ".ninegrid-track", ".ninegrid-variant"]
      .map(selector => root.querySelector(selector));
    this.slider.oninput = () => this.player.refresh();
    if (this.selector) this.selector.value = this.names.indexOf(tracks[selectedIndex].name);
    if (this.variantMenu) this.variantMenu.value = tracks[selectedIndex].variant;
    for (const control of [this.selector, this.variantMenu])
      if (control) control.oninput = control.onchange = () => this.selectTrack(this.findSelectedTrack());
    const jumpButton = root.querySelector(".ninegrid-jump");
    if (jumpButton) jumpButton.onclick = () => this.player.seek(Number(jumpButton.value));
    this.selectTrack(tracks[selectedIndex]);
  }

  findSelectedTrack() {
    const candidates = this.tracks.filter(track => track.name === this.names[this.selector?.value ?? 0]);
    return candidates.find(track => track.variant === this.variantMenu?.value) ?? candidates[0];
  }

  selectTrack(track) {
    if (track === this.track) return;
    const step = this.track?.frames[this.index].step ?? NaN;
    const sameStepIndex = track.frames.findLastIndex(frame => frame.step === step);
    this.track = track;
    this.slider.max = this.lastIndex;
    this.root.querySelector(".ninegrid-track-name")?.replaceChildren(track.name);
    if (this.variantMenu) {
      this.variantMenu.value = track.variant;
      this.variantMenu.disabled = this.tracks.filter(other => other.name === track.name).length === 1;
    }
    this.player.reset();
    this.index = sameStepIndex < 0 ? track.startIndex : sameStepIndex;
  }

  get index() {
    return this.slider.valueAsNumber;
  }

  set index(value) {
    this.slider.value = value;
    this.player.refresh();
  }

  get lastIndex() {
    return this.track.frames.length - 1;
  }

  // A step that the page omits selects the nearest earlier step.
  findIndex(step) {
    return this.track.frames.findLastIndex(frame => frame.step <= step);
  }

  getFrame(layout) {
    const { layouts, label, choices } = this.track.frames[this.index];
    this.root.querySelector(".ninegrid-label").textContent = label;
    return { index: this.index, html: (layouts[layout] ?? layouts.notebook).join("\n"), choices };
  }
}

// Replaces each code in the frames with its line of HTML. line_codec.py describes the format.
function decodeLines({ lines, indexDeltas, tracks }) {
  const PREDICTED = 0, NEW = 1, FIRST_INDEX_CODE = 2;
  const linesByIndex = new Array(lines.length), successors = new Map();
  let index = 0, newIndex = 0;
  indexDeltas.forEach((delta, position) => (linesByIndex[(index += delta)] = lines[position]));
  for (const codes of tracks.flatMap(track => track.frames).flatMap(frame => Object.values(frame.layouts))) {
    let previousIndex = -1;
    codes.forEach((code, position) => {
      if (code !== PREDICTED) successors.set(previousIndex, code === NEW ? newIndex++ : code - FIRST_INDEX_CODE);
      previousIndex = successors.get(previousIndex);
      codes[position] = linesByIndex[previousIndex];
    });
  }
}

async function loadPlayer(root) {
  const bytes = Uint8Array.from(atob(root.dataset.frames), character => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const data = await new Response(stream).json();
  decodeLines(data);
  new EmbeddedSource(root, data);
}
