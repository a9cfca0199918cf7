// Opening a record by the picker, a drop or a paste; starting a new board; and saving.

import { $, add, onClick } from "drawing/dom.js";
import { call, inTurn, request } from "server/api.js";
import { state, update } from "server/state.js";

const UNSAVED = "What you have tried on this board is not saved. Leave it all the same?";

/** `begin` gets the new game, and the tab to show. */
export function wireFiles(begin) {
  function replaceGame(route, body, query, tab) {
    inTurn(async () => {
      if (state.position?.isSaved === false && !confirm(UNSAVED)) return;
      await begin(await request(route, { method: "POST", body }, query), tab);
    });
  }
  const open = (body, number = 1) =>
    replaceGame("open", body, { number, name: body.name ?? "Pasted text" }, "ask");
  function openTransfer(event, { files }, text) {
    if (!files.length && !text.trim()) return;
    event.preventDefault();
    $("#opening").close();
    open(files[0] ?? text);
  }

  onClick("[data-dialog]", ({ dataset }) => $(`#${dataset.dialog}`).showModal());
  onClick("#choose", () => $("#file").click());
  $("#file").addEventListener("change", ({ target }) => {
    $("#opening").close();
    if (target.files.length) open(target.files[0], $("#number").value || 1);
    target.value = "";
  });
  $("#opening").addEventListener("submit", ({ submitter }) => {
    if (submitter.value) open($("#text").value, $("#number").value);
  });
  $("#starting").addEventListener("submit", ({ submitter }) => {
    const [size, komi] = [$("#size").valueAsNumber, $("#komi").valueAsNumber];
    if (submitter.value) replaceGame("new", JSON.stringify({ size, komi }), {}, "set up");
  });

  document.addEventListener("paste", (event) => {
    const data = event.clipboardData;
    if (!event.target.closest?.("textarea, dialog input"))
      openTransfer(event, data, data.getData("text"));
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop")
        openTransfer(event, event.dataTransfer, event.dataTransfer.getData("text"));
    });
  }
  onClick("#save", () => inTurn(save));
}

async function save() {
  const { sgf } = await call("save");
  const href = URL.createObjectURL(new Blob([sgf], { type: "application/x-go-sgf" }));
  const download = `${state.game.name.replace(/\.\w+$/, "")}-explored.sgf`;
  const link = add(document.body, "a", { href, download });
  link.click();
  link.remove();
  update({ position: { ...state.position, isSaved: true } });
}
