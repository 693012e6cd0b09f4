// The strip above JupyterLab, which stays in sight on any screen.
import { attempt, button, element } from "./dialog.js";

const whose = element("span", {}, "Votre travail");

export function showBanner(actions) {
  const notice = element(
    "span",
    {},
    whose,
    " n'est gardé que dans ce navigateur : téléchargez votre copie à la fin de chaque séance.",
  );
  const buttons = Object.entries(actions).map(([label, act]) => button(label, () => attempt(act)));
  document.body.prepend(element("aside", { id: "cellsim-banner" }, notice, ...buttons));
}

export function nameTheOwner(name) {
  if (!name) return;
  whose.replaceChildren("Le travail de ", element("b", {}, name));
  dispatchEvent(new Event("resize")); // the strip may have gained a line
}
