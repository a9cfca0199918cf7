// Opening a file by the picker, a drop or a paste; turning its pages; a new board; and saving.

import { $, add, onClick } from "drawing/dom.js";
import { call, inTurn, request } from "server/api.js";
import { state } from "server/state.js";

const UNSAVED = "The tries, verdicts or review on the board are not saved. Leave them?";

/** `begin` gets the new game, and the tab to show. */
export function wireFiles(begin) {
  function replaceGame(route, body, query, tab) {
    inTurn(async () => {
      // The server is asked, since the work may be another tab's.
      if (!(await request("game")).isSaved && !confirm(UNSAVED)) return;
      await begin(await request(route, { method: "POST", body }, query), tab);
    });
  }
  const open = (body) => replaceGame("open", body, { name: body.name ?? "Pasted text" }, "ask");
  const turnTo = async (number) => begin(await call("turn-to", { number }), "ask");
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
    if (target.files.length) open(target.files[0]);
    target.value = "";
  });
  $("#opening").addEventListener("submit", ({ submitter }) => {
    if (submitter.value) open($("#text").value);
  });
  $("#starting").addEventListener("submit", ({ submitter }) => {
    const [size, komi] = [$("#size").valueAsNumber, $("#komi").valueAsNumber];
    if (submitter.value) replaceGame("new", JSON.stringify({ size, komi }), {}, "set up");
  });

  $("#sparring").addEventListener("submit", ({ submitter, target }) => {
    const { size, handicap, warns, ...rest } = Object.fromEntries(new FormData(target));
    const terms = {
      ...rest,
      size: Number(size),
      handicap: Number(handicap),
      warns: Boolean(warns),
    };
    if (submitter.value) replaceGame("new-game", JSON.stringify(terms), {}, "play");
  });

  onClick("[data-turn-by]", ({ dataset }) =>
    inTurn(() => turnTo(state.game.number + Number(dataset.turnBy))),
  );
  $("#number").addEventListener("change", ({ target }) => {
    const number = Number(target.value);
    target.blur(); // the arrow keys go back to the moves
    inTurn(() => turnTo(number).finally(() => Object.assign(target, { value: state.game.number })));
  });

  document.addEventListener("paste", (event) => {
    const data = event.clipboardData;
    if (!event.target.closest?.("textarea, [type=number]"))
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
  const download = `${state.game.stem}-explored.sgf`;
  const link = add(document.body, "a", { href, download });
  link.click();
  link.remove();
}
