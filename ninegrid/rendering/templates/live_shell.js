// The anywidget module of a live view's presentation button.
{% include "shell.js" %}


export default {
  render({ model, el }) {
    const controller = new AbortController(), { signal } = controller;
    el.innerHTML = model.get("button_html");
    // A widget is rendered before it is in the document. The observer fires once it has been laid out.
    const observer = new ResizeObserver(() => {
      const root = el.closest(".ninegrid-view");
      if (!root) return;
      observer.disconnect();
      mountShell(root, el.firstElementChild, signal);
      root.addEventListener("ninegrid-presentation", ({ detail }) => {
        model.set("is_presenting", detail);
        model.save_changes();
      }, { signal });
    });
    observer.observe(el);
    return () => {
      observer.disconnect();
      controller.abort();
    };
  },
};
