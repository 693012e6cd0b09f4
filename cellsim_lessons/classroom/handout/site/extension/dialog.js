// The page's own dialogs, which also work before JupyterLab has started.

/** Children that are strings stay text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label, onclick) {
  return element("button", { type: "button", onclick }, label);
}

export function paragraph(...children) {
  return element("p", {}, ...children);
}

/** Shows a dialog until it is removed. Escape dismisses it only if `canDismiss`. */
export function showDialog(title, parts, canDismiss = true) {
  const properties = { className: "cellsim-dialog", ariaLabel: title };
  const dialog = element("dialog", properties, element("h2", {}, title), ...parts);
  dialog.onclose = () => (canDismiss ? dialog.remove() : dialog.showModal());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function tell(title, ...sentences) {
  const parts = sentences.map((sentence) => paragraph(sentence));
  const dialog = showDialog(title, [...parts, button("D'accord", () => dialog.close())]);
}

/** Runs what a pupil has asked for, and never lets it fail in silence. */
export async function attempt(action) {
  try {
    return await action();
  } catch (error) {
    tell(
      "Cela n'a pas marché",
      "Le navigateur n'a pas pu lire ou enregistrer un fichier. Rien n'a été effacé.",
      `Détail pour votre professeur : ${error.message}`,
    );
  }
}
