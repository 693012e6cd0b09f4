// One tab at a time runs a site, so that no tab saves over another's work.
import { button, paragraph, showDialog } from "./dialog.js";

// A tab that is third in the queue, or behind a sleeping one, is not told that it is blocked.
const PATIENCE_MS = 5000;
let held = null; // the lock, which the browser would free if nothing referred to it

/** Resolves once no other tab runs the site. `save` is called before this one gives way. */
export async function becomeTheOnlyTab(site, save) {
  const name = `cellsim tab - ${site}`;
  const others = new BroadcastChannel(name);
  others.onmessage = async () => {
    await save();
    location.reload(); // which frees the lock, and joins the end of the queue
  };
  // A page that the Back button brings out of the browser's memory may have lost the lock.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  let dialog = null;
  function saySo() {
    dialog ??= showDialog(
      "Le cours est déjà ouvert dans un autre onglet",
      [
        paragraph("Un seul onglet sert à la fois, pour qu'aucune réponse ne soit écrasée."),
        paragraph(
          "Retournez dans l'autre onglet, ou continuez ici : il enregistrera d'abord votre " +
            "travail. S'il ne répond pas, fermez-le.",
        ),
        button("Continuer ici", () => others.postMessage("give way")),
      ],
      false,
    );
  }
  while (!held) {
    await inSight();
    const timer = setTimeout(saySo, PATIENCE_MS);
    held = await tryLock(name, saySo);
    clearTimeout(timer);
  }
  dialog?.remove();
}

async function inSight() {
  while (document.hidden) {
    await new Promise((wake) => addEventListener("visibilitychange", wake, { once: true }));
  }
}

/**
 * `navigator.locks` is missing on plain http. But a database cannot be deleted while a tab has it
 * open, and the browser closes it even after a crash. The lock goes to the tab that creates it
 * anew, unless it is hidden: a forgotten tab must not take the site from one that is reloading.
 */
function tryLock(name, onblocked) {
  return new Promise((resolve, reject) => {
    indexedDB.deleteDatabase(name).onblocked = onblocked;
    const opening = indexedDB.open(name);
    let isOurs = false;
    opening.onupgradeneeded = () => (isOurs = true);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      if (isOurs && !document.hidden) {
        resolve(opening.result);
      } else {
        opening.result.close();
        resolve(null);
      }
    };
  });
}
