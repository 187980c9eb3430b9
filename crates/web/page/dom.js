// Small helpers for the page. Text only ever enters it as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);

/** An element with these classes, holding these nodes and strings. */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Sets an attribute, or removes it if the value is false or missing. */
export function setAttribute(target, name, value) {
  if (value) target.setAttribute(name, value);
  else target.removeAttribute(name);
}

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export const capital = (word) => word[0].toUpperCase() + word.slice(1);

export const counted = (count, noun, plural = `${noun}s`) => `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

export const percent = (value) => (value === null ? "–" : `${Math.round(value)}%`);

/** Starts a message with a capital, unless it starts with a move, a square or our name. */
export const sentence = (text) => text.replace(/^(?!halfmove)[a-z](?=[a-z]+ | )/, (first) => first.toUpperCase());

let toastTimer;

export function toast(text) {
  byId("toast").textContent = sentence(text);
  byId("toast").classList.remove("faded");
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").classList.add("faded"), 3000 + 40 * text.length);
}

/** Shows why a request failed, unless the page itself called it off. */
export function report(error) {
  if (error.name !== "AbortError") toast(error.message);
}

/** Makes `submit` the action of a dialog's form. If it throws, the dialog stays open and says why. */
export function onSubmit(dialog, submit) {
  const [form, fault] = [dialog.querySelector("form"), dialog.querySelector(".fault")];
  dialog.querySelector(".cancel").onclick = () => dialog.close();
  dialog.onclose = () => fault?.replaceChildren();
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await submit(form.elements);
      dialog.close();
    } catch (error) {
      fault.textContent = sentence(error.message);
      dialog.scrollTo(0, dialog.scrollHeight);
    }
    form.ariaBusy = null;
  };
}

/** Asks before something that the player may not expect. Resolves to whether to go on. */
export function askFirst(title, text, action) {
  const dialog = byId("ask-dialog");
  [byId("ask-title").textContent, byId("ask-text").textContent, byId("ask-yes").textContent] = [title, text, action];
  dialog.returnValue = "";
  dialog.showModal();
  // The event of the question before may come late.
  return new Promise((resolve) => (dialog.onclose = () => dialog.open || resolve(dialog.returnValue === "yes")));
}

/** A function that runs each task it is given when the one before has ended. */
export function queue() {
  let last = Promise.resolve();
  return (task) => {
    const done = last.then(task);
    last = done.catch(() => {});
    return done;
  };
}

/** Storage that a browser may refuse; the page then works, but forgets. */
function storage(name) {
  const attempt = (action) => {
    try {
      return action(window[name]);
    } catch {
      return null;
    }
  };
  return {
    get: (key) => attempt((store) => JSON.parse(store.getItem(`halfmove.1.${key}`))),
    set: (key, value) => attempt((store) => store.setItem(`halfmove.1.${key}`, JSON.stringify(value))),
  };
}

export const tabMemory = storage("sessionStorage");
export const browserMemory = storage("localStorage");
