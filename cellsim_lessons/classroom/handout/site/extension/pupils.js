// Pupils who share a browser each have a storage of their own. None is ever copied or erased.
import { attempt, button, element, paragraph, showDialog } from "./dialog.js";
import { saveAll } from "./saving.js";

const NAMELESS = "Élève sans nom";

// Pupils' work is stored under these names, which must never change. The first is JupyterLite's.
const firstStorage = (site) => `JupyterLite Storage - ${site}`;
const storageOf = (site, name) => `${firstStorage(site)} - ${name}`;
// In localStorage, every pupil's name and storage. In sessionStorage, this tab's storage.
const key = (site) => `cellsim pupils - ${site}`;

function everyone(site) {
  return JSON.parse(localStorage.getItem(key(site))) ?? [{ name: "", storage: firstStorage(site) }];
}

/** Once a browser is known to be shared, each new tab asks who is there. */
export async function currentPupil(site) {
  const pupils = everyone(site);
  if (pupils.length === 1) return pupils[0];
  const known = pupils.find((pupil) => pupil.storage === sessionStorage.getItem(key(site)));
  if (known) return known;
  return new Promise((resolve) => ask(site, pupils, resolve, false));
}

export async function changePupil(app, site) {
  await saveAll(app);
  const pupils = everyone(site);
  const [first] = pupils;
  const leaving = app.serviceManager.contents;
  // The first pupil was never asked for a name.
  if ((sessionStorage.getItem(key(site)) ?? first.storage) === first.storage) {
    first.name = await signature(leaving);
  }
  async function restart() {
    await saveAll(app);
    location.replace(site);
  }
  ask(site, pupils, () => attempt(restart), true);
}

/** The names that were written in the notebooks that this browser has saved. */
export async function signature(contents) {
  const names = new Set();
  for (const file of (await contents.get("")).content) {
    for (const cell of file.content?.cells ?? []) {
      const name = /^NOM *= *(["'])(.*?)\1/m.exec([cell.source].flat().join(""))?.[2].trim();
      if (name) names.add(name);
    }
  }
  return [...names].join(", ");
}

/** Case, accents and the order of the words do not count. */
function isSameName(one, other) {
  const compare = new Intl.Collator("fr", { sensitivity: "base" }).compare;
  const inOrder = (name) => name.split(/[\s-]+/).sort(compare).join(" ");
  return compare(inOrder(one), inOrder(other)) === 0;
}

function ask(site, pupils, onChosen, canDismiss) {
  function choose(pupil) {
    localStorage.setItem(key(site), JSON.stringify(pupils));
    sessionStorage.setItem(key(site), pupil.storage);
    dialog.remove();
    onChosen(pupil);
  }

  const field = element("input", { required: true, maxLength: 60, autocomplete: "off" });
  const refusal = element("p", { role: "alert" });
  function add(event) {
    event.preventDefault();
    const name = field.value.trim().replace(/\s+/g, " ");
    if (!name) {
      refusal.textContent = "Écrivez votre prénom et votre nom.";
    } else if (pupils.some((pupil) => isSameName(pupil.name, name))) {
      refusal.textContent =
        "Ce nom est déjà dans la liste. Cliquez dessus si c'est vous ; sinon, ajoutez votre classe.";
    } else {
      pupils.push({ name, storage: storageOf(site, name) });
      choose(pupils.at(-1));
    }
  }

  const names = pupils.map((pupil) => button(pupil.name || NAMELESS, () => choose(pupil)));
  names.sort((a, b) => a.textContent.localeCompare(b.textContent, "fr"));
  const parts = [
    paragraph("Chacun garde son travail dans ce navigateur. Pour retrouver le vôtre :"),
    element("div", { className: "cellsim-names" }, ...names),
    element(
      "form",
      { onsubmit: add },
      element("label", {}, "Vous n'êtes pas dans la liste ? Votre prénom et votre nom :", field),
      element("button", {}, "Commencer"),
    ),
    refusal,
  ];
  if (canDismiss) parts.push(button("Annuler", () => dialog.close()));
  const dialog = showDialog("Qui travaille ?", parts, canDismiss);
  field.focus(); // or Enter would open the first classmate's work
}
