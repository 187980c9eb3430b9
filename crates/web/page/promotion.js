// Asking what a pawn becomes.

import { byId, element } from "./dom.js";
import { drawPiece, letterFor, nameOf } from "./pieces.js";

/** The letter of the chosen piece, or null. */
export function askPromotion(side) {
  const dialog = byId("promotion");
  const buttons = [..."qrbn"].map((kind) => {
    const button = element("button", "", drawPiece(letterFor(kind, side)));
    button.value = kind;
    button.setAttribute("aria-label", nameOf(kind));
    return button;
  });
  dialog.firstElementChild.replaceChildren(...buttons);
  // The press that chose the square may end here. It must neither choose nor take the focus.
  let isPressed = false;
  dialog.onmousedown = (event) => event.preventDefault();
  dialog.onpointerdown = () => (isPressed = true);
  dialog.onclick = (event) => {
    if (!isPressed && event.detail > 0) event.preventDefault();
    else if (!event.target.closest("button")) dialog.close();
  };
  dialog.onkeydown = (event) => {
    if (event.key === "Escape") dialog.close();
  };
  dialog.returnValue = "";
  dialog.show();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue || null)));
}
