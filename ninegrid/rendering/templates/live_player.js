// The anywidget module of a live player. It fetches frames from the kernel, and follows an IntSlider.
{% include "player.js" %}


const PREFETCH_OFFSETS = [1, 2, -1, 3, -2];
const MAX_CACHED_DISTANCE = 8; // in frames from the selected one
const MAX_PENDING_COUNT = 2; // so that a drag does not queue a request for every position
const REQUEST_TIMEOUT_MS = 5000;

class KernelSource {
  phoneWidth = 640;
  frames = new Map(); // by formatKey
  requestTimes = new Map(); // of the pending requests, by formatKey

  constructor(model, container) {
    this.model = model;
    this.player = new Player(container, this);
    this.refresh = () => this.player.refresh();
    model.on("change:sequence", () => this.loadSequence());
    model.on("msg:custom", frame => this.receiveFrame(frame));
  }

  // A sequence is one run in one mode. Its version identifies the replies that belong to it.
  async loadSequence() {
    const sequence = this.model.get("sequence");
    const slider = await this.model.widget_manager.get_model(sequence.sliderId);
    if (sequence.version !== this.model.get("sequence").version) return;
    this.slider?.off("change:value", this.refresh);
    Object.assign(this, { sequence, slider, latestFrame: sequence.frame });
    slider.on("change:value", this.refresh);
    this.requestTimes.clear();
    this.frames = new Map([[this.formatKey(sequence.frame), sequence.frame]]);
    this.player.reset();
    this.refresh();
  }

  get index() {
    return this.slider.get("value");
  }

  set index(value) {
    this.slider.set("value", value);
    this.slider.save_changes();
  }

  get lastIndex() {
    return this.slider.get("max");
  }

  findIndex(step) {
    return step * this.sequence.framesPerStep;
  }

  formatKey({ index, layout }) {
    return `${layout} ${index}`;
  }

  // Until the selected frame arrives, the one that was requested last is shown, so that a drag has feedback.
  getFrame(layout) {
    if (!this.sequence) return undefined;
    const selected = { index: this.index, layout }, frame = this.frames.get(this.formatKey(selected));
    if (frame) {
      this.latestFrame = frame;
      requestAnimationFrame(() => setTimeout(() => this.prefetch(layout))); // after the frame is painted
    } else {
      this.requestFrame(selected, MAX_PENDING_COUNT);
    }
    return this.latestFrame;
  }

  prefetch(layout) {
    for (const [key, { index }] of this.frames)
      if (Math.abs(index - this.index) > MAX_CACHED_DISTANCE) this.frames.delete(key);
    for (const offset of PREFETCH_OFFSETS) this.requestFrame({ index: this.index + offset, layout, isPrefetch: true }, 1);
  }

  requestFrame(request, maxPendingCount) {
    const key = this.formatKey(request), now = performance.now();
    for (const [pendingKey, time] of this.requestTimes)
      if (now - time > REQUEST_TIMEOUT_MS) this.requestTimes.delete(pendingKey);
    if (this.isClosed || request.index < 0 || request.index > this.lastIndex) return;
    if (this.frames.has(key) || this.requestTimes.has(key) || this.requestTimes.size >= maxPendingCount) return;
    this.requestTimes.set(key, now);
    this.model.send({ ...request, version: this.sequence.version });
  }

  receiveFrame(frame) {
    if (frame.version !== this.sequence?.version || !this.requestTimes.delete(this.formatKey(frame))) return;
    this.frames.set(this.formatKey(frame), frame);
    if (!frame.isPrefetch) this.latestFrame = frame;
    this.refresh();
  }

  close() {
    this.isClosed = true;
    this.slider?.off("change:value", this.refresh);
    this.player.close();
  }
}

export default {
  async render({ model, el }) {
    el.innerHTML = model.get("controls_html");
    const source = new KernelSource(model, el);
    await source.loadSequence();
    return () => source.close();
  },
};
