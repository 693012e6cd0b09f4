// The strip above JupyterLab, which stays in sight on any screen.
import { attempt, button, element } from "./dialog.js";

export function showBanner(name, actions) {
  const whose = name ? ["Le travail de ", element("b", {}, name)] : ["Votre travail"];
  const notice = element(
    "span",
    {},
    ...whose,
    " n'est gardé que dans ce navigateur : téléchargez votre copie à la fin de chaque séance.",
  );
  const buttons = Object.entries(actions).map(([label, act]) => button(label, () => attempt(act)));
  document.body.prepend(element("aside", { id: "cellsim-banner" }, notice, ...buttons));
}
